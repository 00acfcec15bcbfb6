// A picture whose pixels are letters of the palette.

/** @typedef {{name: string, frames: Canvas[], pivot?: number[], fps?: number}} Art */

export class Canvas {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** @type {string[]} */
    this.cells = Array(width * height).fill(".");
  }

  /** @param {string[]} rows */
  static of(rows) {
    return new Canvas(rows[0].length, rows.length).paint((x, y) => rows[y][x]);
  }

  /** @param {number} x @param {number} y */
  has(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return this.has(x, y) ? this.cells[y * this.width + x] : ".";
  }

  /** @param {number} x @param {number} y @param {string | false | undefined} letter Nothing leaves the pixel. */
  set(x, y, letter) {
    [x, y] = [Math.round(x), Math.round(y)];
    if (letter && letter !== "." && this.has(x, y)) this.cells[y * this.width + x] = letter;
  }

  /** @param {(x: number, y: number) => string | false | undefined} brush Sees the picture as it was. */
  paint(brush) {
    const letters = this.cells.map((_, i) => brush(i % this.width, Math.floor(i / this.width)));
    letters.forEach((letter, i) => this.set(i % this.width, Math.floor(i / this.width), letter));
    return this;
  }

  /** @param {Canvas} other @param {number} left @param {number} top @param {string} [letter] For all its pixels. */
  stamp(other, left, top, letter) {
    other.cells.forEach((own, i) =>
      this.set(left + (i % other.width), top + Math.floor(i / other.width), own !== "." && (letter ?? own)),
    );
    return this;
  }

  /** @param {string} letter */
  outline(letter) {
    return this.paint((x, y) => {
      const around = this.at(x - 1, y) + this.at(x + 1, y) + this.at(x, y - 1) + this.at(x, y + 1);
      return this.at(x, y) === "." && around !== "...." && letter;
    });
  }
}

/** From 0 up to 1, and the same for the same whole numbers. @param {number[]} seeds */
export function random(...seeds) {
  let bits = 0x9e3779b9;
  for (const seed of seeds) {
    bits = Math.imul(bits ^ seed, 0x7feb352d);
    bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
    bits ^= bits >>> 16;
  }
  return (bits >>> 0) / 2 ** 32;
}

/** Smooth hills from 0 to 1. @param {number} x @param {number} y */
export function hills(x, y, seed = 0) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const [s, t] = [x - left, y - top].map((share) => share * share * (3 - 2 * share));
  const row = (/** @type {number} */ at) => random(left, at, seed) * (1 - s) + random(left + 1, at, seed) * s;
  return row(top) * (1 - t) + row(top + 1) * t;
}

/** @param {string} ramp Letters from dark to light. @param {number} light From 0 to 1. */
export function shade(ramp, light) {
  return ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(light * ramp.length)))];
}
