// The lines that pass between this renderer and `lacquer render -` or `lacquer show -`. docs/ui-files.md describes them.

export type NodeType = "node" | "text" | "image";

/** In a change, null removes a key. */
export type NativeStyle = Record<string, unknown>;

export interface NativeNode {
  type: NodeType;
  id?: string;
  style?: NativeStyle;
  text?: string;
  src?: string;
  children?: NativeNode[];
}

export interface Timing {
  /** Milliseconds, or text such as "0.2s". */
  duration?: number | string;
  delay?: number | string;
  easing?: "linear" | "easeIn" | "easeOut" | "easeInOut";
  /** This or `damping` selects a spring. */
  stiffness?: number;
  damping?: number;
  mass?: number;
}

export interface SharedChange {
  shared: string;
  /** Null forgets it. */
  value: number | null;
  timing?: Timing;
}

export interface NodeChange {
  id: string;
  style?: NativeStyle;
  text?: string;
  src?: string;
  /** New nodes, and the ids of the children that stay. */
  children?: (NativeNode | string)[];
}

export type Change = NodeChange | SharedChange;

export type Size = readonly [width: number, height: number];

/** In logical pixels from the top left of the window. */
export interface PointerState {
  x: number;
  y: number;
  down?: boolean;
  /** False once the pointer has left the window. */
  inside?: boolean;
}

export interface Frame {
  /** In seconds. */
  time: number;
  /** In logical pixels. */
  size: Size;
  pointer: PointerState[];
}

/** A fault in a style. The rest of the style still applies. */
export interface Warning {
  kind: string;
  value: string;
  message: string;
}

/** A point in a node's own box, before any transform. */
export interface Hit {
  id: string;
  x: number;
  y: number;
}

export interface Update {
  changes?: Change[];
  quit?: boolean;
}

/** The compositor's end of the conversation: it announces a frame, and draws it once it has the update. */
export interface Host {
  /** Undefined after the last. */
  nextFrame(): Promise<Frame | undefined>;
  /** The size of each node's text or image. Text wraps at the node's width, if it has one. */
  measure(nodes: NativeNode[]): Promise<Size[]>;
  /** The topmost node at a point, or else the one with the id, and then its ancestors. */
  locate(point: { x: number; y: number; id?: string }): Promise<Hit[]>;
  update(update: Update): void;
}
