// Writes examples/garden/atlas.png and atlas.toml, from art.txt and the scenery that is grown here.

import { readFileSync, writeFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { Canvas } from "./canvas.js";
import { panels } from "./interface.js";
import { scenery } from "./scenery.js";

/** @typedef {import("./canvas.js").Art} Art */

const folder = new URL("../../examples/garden/", import.meta.url);
const width = 640;

/** @param {string} text */
function readArt(text) {
  const palette = new Map([...text.matchAll(/ (\w)=([0-9a-f]{6})/g)].map(([, letter, hex]) => [letter, hex]));
  const sprites = [...text.matchAll(/^= (.*)\n((?:[\w. ]+\n)+)/gm)].map(([, header, grid]) => {
    const [name, ...numbers] = header.split(" ");
    const [x = 0, y = 0, fps] = numbers.map(Number);
    const rows = grid
      .trimEnd()
      .split("\n")
      .map((row) => row.split(" "));
    return { name, pivot: [x, y], fps, frames: rows[0].map((_, frame) => Canvas.of(rows.map((row) => row[frame]))) };
  });
  return { palette, sprites };
}

/** On shelves, from the tallest. Nothing needs a gutter. @param {Art[]} all */
function pack(all) {
  let [x, y, bottom] = [0, 0, 0];
  const placed = all
    .toSorted((a, b) => b.frames[0].height - a.frames[0].height)
    .map((art) => {
      const span = art.frames[0].width * art.frames.length;
      if (x + span > width) [x, y] = [0, bottom];
      bottom = Math.max(bottom, y + art.frames[0].height);
      x += span;
      return { ...art, x: x - span, y };
    });
  const atlas = new Canvas(width, bottom);
  for (const art of placed) art.frames.forEach((frame, i) => atlas.stamp(frame, art.x + i * frame.width, art.y));
  return { atlas, placed };
}

/** @param {Canvas} canvas @param {Map<string, string>} palette */
function toPng(canvas, palette) {
  const word = (/** @type {number} */ value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (/** @type {string} */ kind, /** @type {Buffer} */ data) => {
    const body = Buffer.concat([Buffer.from(kind), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const letters = [".", ...palette.keys()];
  const rows = canvas.cells.flatMap((letter, i) => [...(i % canvas.width ? [] : [0]), letters.indexOf(letter)]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(canvas.width), word(canvas.height), Buffer.from([8, 3, 0, 0, 0])])),
    chunk("PLTE", Buffer.from(["000000", ...palette.values()].join(""), "hex")),
    chunk("tRNS", Buffer.from([0])),
    chunk("IDAT", deflateSync(Buffer.from(rows), { level: 9 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** @param {Art & {x: number, y: number}} art */
function toLine({ name, frames, pivot = [0, 0], fps, x, y }) {
  const rect = `[${x}, ${y}, ${frames[0].width}, ${frames[0].height}]`;
  const more = [
    ...(pivot.some(Boolean) ? [`pivot = [${pivot.join(", ")}]`] : []),
    ...(frames.length > 1 ? [`frames = ${frames.length}, fps = ${fps}`] : []),
  ];
  return `${name} = ${more.length ? `{ rect = ${rect}, ${more.join(", ")} }` : rect}\n`;
}

const { palette, sprites } = readArt(readFileSync(new URL("art.txt", folder), "utf8"));
const letters = sprites.find(({ name }) => name === "letters");
const { atlas, placed } = pack([
  ...sprites.filter((art) => art !== letters),
  ...scenery(),
  ...panels(letters?.frames ?? []),
]);
writeFileSync(new URL("atlas.png", folder), toPng(atlas, palette));
writeFileSync(
  new URL("atlas.toml", folder),
  `# Written by tools/garden/atlas.js.\nimage = "atlas.png"\n\n[regions]\n${placed.map(toLine).sort().join("")}`,
);
