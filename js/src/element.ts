// The tree that React edits, and what the compositor has been told of it.

import Yoga, { Display, MeasureMode, type Node } from "yoga-layout";

import { applyFlex, computedPadding } from "./flex.js";
import type { Measurer } from "./measure.js";
import type { AnyProps } from "./props.js";
import type { NativeNode, NativeStyle, NodeChange, NodeType } from "./protocol.js";

let lastId = 0;

const freed = new WeakSet<Node>();
/** React may drop an element that it never mounted, with no word, so the collector frees Yoga's memory. */
const layouts = new FinalizationRegistry((layout: Node) => {
  freed.add(layout);
  layout.free();
});

/** A run of characters. */
export class Words {
  parent?: Element;
  hidden = false;

  constructor(public text: string) {}

  setText(text: string): void {
    this.text = text;
    this.parent?.touch();
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    this.parent?.touch();
  }
}

export class Element {
  readonly id: string;
  readonly layout = Yoga.Node.create();
  parent?: Element;
  hidden = false;
  #children: (Element | Words)[] = [];
  readonly #states = { hovered: false, pressed: false };
  /** Whether it, or anything inside it, may differ from what was sent. */
  #dirty = true;
  #stale = true;
  #style: NativeStyle = {};
  /** The question whose answer is its natural size, as JSON. */
  #measured?: string;
  #sent?: { style: Map<string, string>; content: string; children: Element[] };

  constructor(
    readonly type: NodeType,
    public props: AnyProps,
    readonly isRoot = false,
  ) {
    if (!["node", "text", "image"].includes(type)) throw new Error(`<${type}> is not <node>, <text> or <image>`);
    this.id = isRoot ? "root" : String(++lastId);
    layouts.register(this, this.layout);
    if (isRoot) this.#sent = { style: new Map(), content: "{}", children: [] };
  }

  get mounted(): boolean {
    return this.isRoot || (this.parent?.mounted ?? false);
  }

  /** The children that are laid out: inside a text, all are part of its text. */
  get boxes(): Element[] {
    return this.type === "node" ? this.#children.filter((child) => child instanceof Element) : [];
  }

  get text(): string {
    return this.#children.map((child) => (child.hidden ? "" : child.text)).join("");
  }

  setProps(props: AnyProps): void {
    this.props = props;
    this.touch();
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    this.touch();
  }

  setState(state: "hovered" | "pressed", on: boolean): void {
    this.#states[state] = on;
    if (this.props.hoverStyle ?? this.props.pressStyle) this.touch();
  }

  insert(child: Element | Words, before?: Element | Words): void {
    const isBox = child instanceof Element;
    if (this.type === "node" && !isBox) throw new Error(`"${child.text}" must be inside a <text>`);
    if (this.type === "image" || (this.type === "text" && isBox && child.type !== "text"))
      throw new Error(`<${this.type}> cannot hold ${isBox ? `<${child.type}>` : "text"}`);
    if (this.type === "text" && isBox && child.props.style) throw new Error("a <text> inside another has no style");
    child.parent?.remove(child);
    const index = before ? this.#children.indexOf(before) : this.#children.length;
    this.#children.splice(index, 0, child);
    if (this.type === "node" && isBox) this.layout.insertChild(child.layout, index);
    child.parent = this;
    this.touch();
  }

  remove(child: Element | Words): void {
    this.#children.splice(this.#children.indexOf(child), 1);
    if (this.type === "node" && child instanceof Element) this.layout.removeChild(child.layout);
    child.parent = undefined;
    this.touch();
  }

  touch(): void {
    this.#stale = this.#dirty = true;
    if (this.parent?.type === "text") this.parent.touch();
    for (let above = this.parent; above && !above.#dirty; above = above.parent) above.#dirty = true;
  }

  /** Brings Yoga's nodes up to date with styles, states and content. */
  prepare(measurer: Measurer): void {
    if (!this.#dirty) return;
    for (const child of this.boxes) child.prepare(measurer);
    if (!this.#stale) return;
    this.#stale = false;
    const { style, hoverStyle, pressStyle } = this.props;
    const merged = { ...style, ...(this.#states.hovered && hoverStyle), ...(this.#states.pressed && pressStyle) };
    this.#style = applyFlex(this.layout, this.hidden ? { ...merged, display: "none" as const } : merged);
    if (this.type === "node") return;

    const { fontFamily, fontWeight, fontSize, lineHeight, letterSpacing } = merged;
    const question = {
      type: this.type,
      ...this.#content(),
      style: { fontFamily, fontWeight, fontSize, lineHeight, letterSpacing },
    };
    if (this.#measured === JSON.stringify(question)) return;
    this.#measured = JSON.stringify(question);
    measureWith(measurer, this.layout, question);
  }

  /** After layout: adds what the compositor lacks to `changes`. */
  collect(changes: NodeChange[]): void {
    const sent = this.#sent;
    if (!sent || !(this.#dirty || this.layout.hasNewLayout())) return;
    const before = { ...sent };
    const { style, content, children } = this.#commit();
    const change: NodeChange = { id: this.id };

    const keys = new Set([...style.keys(), ...before.style.keys()]);
    const differing = [...keys].filter((key) => style.get(key) !== before.style.get(key));
    if (differing.length > 0) change.style = revive(style, differing);
    if (content !== before.content) Object.assign(change, this.#content());
    const kept = new Set(before.children);
    if (children.length !== kept.size || children.some((child, index) => child !== before.children[index]))
      change.children = children.map((child) => (kept.has(child) ? child.id : child.#describe()));
    if (Object.keys(change).length > 1) changes.push(change);
    for (const child of children) if (kept.has(child)) child.collect(changes);
  }

  #describe(): NativeNode {
    const { style, children } = this.#commit();
    const node = { type: this.type, id: this.id, style: revive(style, [...style.keys()]), ...this.#content() };
    return children.length > 0 ? { ...node, children: children.map((child) => child.#describe()) } : node;
  }

  #content(): { text?: string; src?: string } {
    return this.type === "text" ? { text: this.text } : this.type === "image" ? { src: this.props.src } : {};
  }

  /** Its present state, which from now on counts as sent. */
  #commit() {
    this.#dirty = false;
    this.layout.markLayoutSeen();
    const { left, top, width, height } = this.layout.getComputedLayout();
    const padding = this.type === "node" ? [] : computedPadding(this.layout);
    const whole: NativeStyle = {
      ...this.#style,
      left,
      top,
      width,
      height,
      padding: padding.some(Boolean) ? padding : undefined,
    };
    const given = Object.entries(whole).filter(([, value]) => value !== undefined);
    return (this.#sent = {
      style: new Map(given.map(([key, value]) => [key, JSON.stringify(value)])),
      content: JSON.stringify(this.#content()),
      children: this.boxes.filter((child) => child.layout.getDisplay() !== Display.None),
    });
  }
}

function revive(style: Map<string, string>, keys: string[]): NativeStyle {
  return Object.fromEntries(keys.map((key) => [key, JSON.parse(style.get(key) ?? "null")]));
}

/** Outside the class, since Yoga keeps the function, and an element that it captured would never be collected. */
function measureWith(measurer: Measurer, layout: Node, question: NativeNode): void {
  const retry = () => {
    if (!freed.has(layout)) layout.markDirty();
  };
  layout.setMeasureFunc((room, widthMode, headroom, heightMode) => {
    const isText = question.type === "text";
    const [width, height] = measurer.size(
      question,
      isText && widthMode !== MeasureMode.Undefined ? room : Infinity,
      retry,
    );
    if (isText || width === 0) return { width, height };
    // An image keeps its shape.
    const fitted = widthMode === MeasureMode.AtMost ? Math.min(1, room / width) : 1;
    const zoom =
      widthMode === MeasureMode.Exactly
        ? room / width
        : heightMode === MeasureMode.Exactly
          ? headroom / height
          : fitted;
    return { width: width * zoom, height: height * zoom };
  });
  retry();
}
