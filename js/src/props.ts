import type { ReactNode } from "react";

import type { Animatable } from "./animated.js";
import type { FlexStyle } from "./flex.js";
import type * as Builtin from "./generated/filters.js";
import type { Timing } from "./protocol.js";

/** To add your own filters, give this `filters` and `morphs`: the two interfaces that `lacquer types` writes. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It is there to be added to.
export interface Register {}

type Filters = Register extends { filters: infer Own } ? Own : Builtin.Filters;
type Morphs = Register extends { morphs: infer Own } ? Own : Builtin.MorphFilters;

type Bindable<Values> = { [Key in keyof Values]?: Animatable<Values[Key]> };
type UseOf<Family> = { [Name in keyof Family]: { name: Name; params?: Bindable<Family[Name]> | null } }[keyof Family];

export type FilterUse = UseOf<Filters>;
/** One filter, several in order, or CSS text such as `"blur(4px) sepia(1)"`. */
export type FilterChain = FilterUse | FilterUse[] | `${string}(${string})` | "none";
/** A change of `key` blends the node's last picture into its new one. */
export type MorphFilter = UseOf<Morphs> & { key: string | number };

export type Transform3d = Bindable<
  Record<"perspective" | "scale" | "scaleX" | "scaleY" | `${"translate" | "rotate"}${"X" | "Y" | "Z"}`, number | string>
> & { origin?: { x?: number | string; y?: number | string } };

export type Gradient = { stops: (string | { color: string; position?: number })[] } & (
  { type?: "linear"; angle?: number | string } | { type: "radial"; center?: [number, number]; radius?: number }
);

export interface Style extends FlexStyle {
  backgroundColor?: Animatable<string>;
  backgroundGradient?: Gradient;
  borderWidth?: number;
  borderColor?: string;
  /** One radius, or four clockwise from the top left. */
  borderRadius?: number | [number, number, number, number];
  overflow?: "visible" | "hidden";
  pointerEvents?: "auto" | "none";

  filter?: FilterChain;
  backdropFilter?: FilterChain;
  morphFilter?: MorphFilter;
  opacity?: Animatable<number>;
  groupAlpha?: boolean;
  transform3d?: Transform3d;
  cache?: "auto" | "always" | "never";
  transition?: Partial<
    Record<"filter" | "backdropFilter" | "morphFilter" | "opacity" | "transform3d" | "backgroundColor", Timing>
  >;
}

export interface TextStyle extends Style {
  color?: string;
  fontFamily?: string;
  fontSize?: number;
  fontWeight?: number | "light" | "normal" | "medium" | "bold";
  /** In font sizes. */
  lineHeight?: number;
  letterSpacing?: number;
  textAlign?: "left" | "center" | "right";
  verticalAlign?: "top" | "center" | "bottom";
}

export interface ImageStyle extends Style {
  objectFit?: "cover" | "contain" | "fill";
}

export interface PointerEvent {
  /** From 0 to 1 across the node that has the handler, through any transform. A drag can go beyond. */
  x: number;
  y: number;
  /** In logical pixels from the top left of the window. */
  clientX: number;
  clientY: number;
  stopPropagation: () => void;
}

/** All but the last two go on to the ancestors of the node beneath the pointer. */
export type Handlers = Partial<
  Record<"onClick" | `onPointer${"Down" | "Up" | "Move" | "Enter" | "Leave"}`, (event: PointerEvent) => void>
>;

interface Props<Own> extends Handlers {
  style?: Own;
  /** Its keys take the place of those of `style` while the pointer is over the node. */
  hoverStyle?: Own;
  /** And these, from a press on the node until the release. */
  pressStyle?: Own;
}

export type NodeProps = Props<Style> & { children?: ReactNode };
export type TextProps = Props<TextStyle> & { children?: ReactNode };
export type ImageProps = Props<ImageStyle> & { src: string };
export type AnyProps = Props<TextStyle & ImageStyle> & { src?: string };
