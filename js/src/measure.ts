import type { Host, NativeNode, Size } from "./protocol.js";

const cacheLimit = 20_000;

/**
 * The sizes of texts and images. Only the compositor knows them, but layout cannot wait for an answer: so it runs on a
 * guess, all that it asked for is fetched at once, and it runs again.
 */
export class Measurer {
  readonly #known = new Map<string, Size>();
  readonly #wanted = new Map<string, { node: NativeNode; retries: Set<() => void> }>();

  /** If the answer is a guess, `retry` is called once the true one has come. */
  size(node: NativeNode, maxWidth: number, retry: () => void): Size {
    const natural = this.#find(node, retry);
    if (!natural) return [0, 0];
    if (!(maxWidth < natural[0])) return natural;
    return this.#find({ ...node, style: { ...node.style, width: Math.max(maxWidth, 0) } }, retry) ?? natural;
  }

  /** Whether no answer was a guess. */
  get settled(): boolean {
    return this.#wanted.size === 0;
  }

  /** For between layouts. */
  trim(): void {
    if (this.#known.size > cacheLimit) this.#known.clear();
  }

  async fetch(host: Host): Promise<void> {
    const wanted = [...this.#wanted];
    this.#wanted.clear();
    const sizes = await host.measure(wanted.map(([, { node }]) => node));
    wanted.forEach(([key, { retries }], index) => {
      this.#known.set(key, sizes[index] ?? [0, 0]);
      for (const retry of retries) retry();
    });
  }

  #find(node: NativeNode, retry: () => void): Size | undefined {
    const key = JSON.stringify(node);
    const size = this.#known.get(key);
    if (!size) this.#wanted.set(key, { node, retries: (this.#wanted.get(key)?.retries ?? new Set()).add(retry) });
    return size;
  }
}
