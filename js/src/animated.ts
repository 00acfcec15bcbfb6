// Numbers that the compositor animates by itself: React does not render while they move.

import { useLayoutEffect, useState } from "react";

import type { Channel } from "./app.js";
import { useChannel } from "./hooks.js";
import type { Timing } from "./protocol.js";

/** A number to reach over time. */
export interface Motion {
  to: number;
  timing: Timing;
}

let lastName = 0;

export class SharedValue {
  readonly #name = `shared${++lastName}`;
  readonly #channel;
  #target = 0;
  #released = false;

  constructor(channel: Channel, initial: number) {
    this.#channel = channel;
    this.value = initial;
  }

  /** Where it is, or where it is going. */
  get value(): number {
    return this.#target;
  }

  set value(next: number | Motion) {
    const { to, timing } = typeof next === "number" ? { to: next, timing: undefined } : next;
    this.#target = to;
    if (!this.#released) this.#channel.shared.push({ shared: this.#name, value: to, timing });
  }

  /** For `useSharedValue`: keeps the compositor's number until the function that it returns is called. */
  hold(): () => void {
    if (this.#released) this.#channel.shared.push({ shared: this.#name, value: this.#target });
    this.#released = false;
    return () => {
      this.#released = true;
      this.#channel.shared.push({ shared: this.#name, value: null });
    };
  }

  toJSON(): string {
    return this.#name;
  }
}

/** A shared value, mapped along straight lines from each rising input to its output, and held beyond the ends. */
export interface Mapped<T> {
  shared: SharedValue;
  input: number[];
  output: T[];
}

/** A value, or a binding. `seed` stands in for the bound value when a filter's margin is worked out. */
export type Animatable<T> = T | { animated: Mapped<T> | (number extends T ? SharedValue : never); seed?: T };

export function useSharedValue(initial: number): SharedValue {
  const channel = useChannel();
  const [shared] = useState(() => new SharedValue(channel, initial));
  useLayoutEffect(() => shared.hold(), [shared]);
  return shared;
}

export function withTiming(to: number, timing: Pick<Timing, "duration" | "delay" | "easing"> = {}): Motion {
  return { to, timing };
}

export function withSpring(to: number, spring: Pick<Timing, "stiffness" | "damping" | "mass"> = {}): Motion {
  return { to, timing: { stiffness: 100, ...spring } };
}

export function interpolate<T extends number | number[]>(shared: SharedValue, input: number[], output: T[]): Mapped<T> {
  return { shared, input, output };
}

export function interpolateColor(shared: SharedValue, input: number[], output: string[]): Mapped<string> {
  return { shared, input, output };
}
