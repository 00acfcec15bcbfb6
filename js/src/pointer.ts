import type { Element } from "./element.js";
import type { Handlers } from "./props.js";
import type { Hit, Host, PointerState } from "./protocol.js";

/** From the innermost element outwards. */
type Path = Map<Element, Hit>;

/** Turns the pointer's positions into hover and press states, and calls to handlers. */
export class Pointer {
  readonly #root;
  readonly #host;
  #state: PointerState = { x: 0, y: 0, inside: false };
  #hovered: Path = new Map();
  #pressed: Path = new Map();

  constructor(root: Element, host: Host) {
    this.#root = root;
    this.#host = host;
  }

  /** With no argument, looks for things that have moved beneath it. */
  async move(state = this.#state): Promise<void> {
    const before = this.#state;
    this.#state = state;
    this.#hover(state.inside === false ? new Map<Element, Hit>() : await this.#locate());
    const moved = state.x !== before.x || state.y !== before.y;
    const switched = Boolean(state.down) !== Boolean(before.down);
    if (!moved && !switched) return;

    // A drag belongs to what was pressed, wherever it goes.
    const held = [...this.#pressed.keys()].find((element) => element.mounted);
    const targets = held ? await this.#locate(held.id) : this.#hovered;
    if (moved) this.#bubble("onPointerMove", targets);
    if (!switched) return;
    for (const element of (state.down ? targets : this.#pressed).keys())
      element.setState("pressed", Boolean(state.down));
    this.#pressed = state.down ? targets : new Map<Element, Hit>();
    this.#bubble(state.down ? "onPointerDown" : "onPointerUp", targets);
    if (held)
      this.#bubble(
        "onClick",
        [...targets].filter(([element]) => this.#hovered.has(element)),
      );
  }

  /** The compositor knows the tree of the last frame, which may hold elements that have gone since. */
  async #locate(id?: string): Promise<Path> {
    const path: [Element, Hit][] = [];
    let children = [this.#root];
    for (const hit of (await this.#host.locate({ x: this.#state.x, y: this.#state.y, id })).toReversed()) {
      const element = children.find((child) => child.id === hit.id);
      if (!element) break;
      path.unshift([element, hit]);
      children = element.boxes;
    }
    return new Map(path);
  }

  #hover(now: Path): void {
    const before = this.#hovered;
    this.#hovered = now;
    for (const [element, hit] of before)
      if (element.mounted && !now.has(element)) {
        element.setState("hovered", false);
        this.#bubble("onPointerLeave", [[element, hit]]);
      }
    for (const [element, hit] of [...now].toReversed())
      if (!before.has(element)) {
        element.setState("hovered", true);
        this.#bubble("onPointerEnter", [[element, hit]]);
      }
  }

  #bubble(handler: keyof Handlers, path: Iterable<[Element, Hit]>): void {
    const propagation = { stopped: false };
    const stopPropagation = () => void (propagation.stopped = true);
    for (const [element, hit] of path) {
      if (propagation.stopped || !element.mounted) continue;
      const { width, height } = element.layout.getComputedLayout();
      const [x, y] = [hit.x / (width || 1), hit.y / (height || 1)];
      element.props[handler]?.({ x, y, clientX: this.#state.x, clientY: this.#state.y, stopPropagation });
    }
  }
}
