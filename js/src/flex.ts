// Layout styles, and how Yoga takes each.

import { Align, Display, Edge, FlexDirection, Gutter, Justify, PositionType, Wrap, type Node } from "yoga-layout";

/** Logical pixels, or a share of the parent. */
type Extent = number | `${number}%`;
type Sides<T> = T | { top?: T; right?: T; bottom?: T; left?: T };

const aligns = {
  flexStart: Align.FlexStart,
  center: Align.Center,
  flexEnd: Align.FlexEnd,
  stretch: Align.Stretch,
};
const justifications = {
  flexStart: Justify.FlexStart,
  center: Justify.Center,
  flexEnd: Justify.FlexEnd,
  spaceBetween: Justify.SpaceBetween,
  spaceAround: Justify.SpaceAround,
  spaceEvenly: Justify.SpaceEvenly,
};
const directions = {
  row: FlexDirection.Row,
  column: FlexDirection.Column,
  rowReverse: FlexDirection.RowReverse,
  columnReverse: FlexDirection.ColumnReverse,
};
const edges = { top: Edge.Top, right: Edge.Right, bottom: Edge.Bottom, left: Edge.Left };
const sides = ["top", "right", "bottom", "left"] as const;

export interface FlexStyle {
  display?: "flex" | "none";
  positionType?: "relative" | "absolute";
  flexDirection?: keyof typeof directions;
  flexWrap?: "nowrap" | "wrap";
  justifyContent?: keyof typeof justifications;
  alignItems?: keyof typeof aligns;
  alignSelf?: keyof typeof aligns;
  flexGrow?: number;
  flexShrink?: number;
  flexBasis?: Extent;
  gap?: number;
  aspectRatio?: number;
  width?: Extent;
  height?: Extent;
  minWidth?: Extent;
  minHeight?: Extent;
  maxWidth?: Extent;
  maxHeight?: Extent;
  top?: Extent;
  right?: Extent;
  bottom?: Extent;
  left?: Extent;
  margin?: Sides<Extent | "auto">;
  padding?: Sides<Extent>;
}

function side<T extends number | string>(value: Sides<T> | undefined, name: (typeof sides)[number]): T | undefined {
  return typeof value === "object" ? value[name] : value;
}

/** Gives `node` the layout that `style` asks for, with the web's defaults, and returns the rest of the style. */
export function applyFlex<Style extends FlexStyle & { borderWidth?: number }>(node: Node, style: Style) {
  const { display, positionType, flexDirection, flexWrap, justifyContent, alignItems, alignSelf, ...a } = style;
  node.setDisplay(display === "none" ? Display.None : Display.Flex);
  node.setPositionType(positionType === "absolute" ? PositionType.Absolute : PositionType.Relative);
  node.setFlexDirection(directions[flexDirection ?? "row"]);
  node.setFlexWrap(flexWrap === "wrap" ? Wrap.Wrap : Wrap.NoWrap);
  node.setJustifyContent(justifications[justifyContent ?? "flexStart"]);
  node.setAlignItems(aligns[alignItems ?? "stretch"]);
  node.setAlignSelf(alignSelf ? aligns[alignSelf] : Align.Auto);

  const { flexGrow, flexShrink, flexBasis, gap, aspectRatio, ...b } = a;
  node.setFlexGrow(flexGrow);
  node.setFlexShrink(flexShrink ?? 1);
  node.setFlexBasis(flexBasis ?? "auto");
  node.setGap(Gutter.All, gap);
  node.setAspectRatio(aspectRatio);

  const { width, height, minWidth, minHeight, maxWidth, maxHeight, ...c } = b;
  node.setWidth(width ?? "auto");
  node.setHeight(height ?? "auto");
  node.setMinWidth(minWidth);
  node.setMinHeight(minHeight);
  node.setMaxWidth(maxWidth);
  node.setMaxHeight(maxHeight);

  const { top, right, bottom, left, margin, padding, ...rest } = c;
  for (const name of sides) {
    node.setPosition(edges[name], side<Extent>({ top, right, bottom, left }, name));
    node.setMargin(edges[name], side<Extent | "auto">(margin, name));
    node.setPadding(edges[name], side<Extent>(padding, name));
  }
  node.setBorder(Edge.All, style.borderWidth);
  return rest;
}

/** Top, right, bottom and left. */
export function computedPadding(node: Node): number[] {
  return sides.map((name) => node.getComputedPadding(edges[name]));
}
