// The garden's panels.

import { Canvas } from "./canvas.js";

const ALPHABET = "ABCDEFGHIKLNORSTU";

/** Dark, with a gold line inside its edge and its corners cut. @param {number} width @param {number} height */
function panel(width, height) {
  return new Canvas(width, height).paint((x, y) => {
    const [across, down] = [Math.min(x, width - 1 - x), Math.min(y, height - 1 - y)];
    const inward = Math.min(across, down, across + down - 2);
    return inward >= 0 && (inward === 0 ? "k" : inward === 1 ? (y < height / 2 ? "t" : "s") : "u");
  });
}

/** @param {string} text @param {Canvas[]} letters */
function sign(text, letters) {
  const canvas = panel(4 * text.length + 11, 13);
  [...text].forEach((letter, i) => letter !== " " && canvas.stamp(letters[ALPHABET.indexOf(letter)], 6 + 4 * i, 4));
  return canvas;
}

/** @param {Canvas[]} letters @returns {import("./canvas.js").Art[]} */
export function panels(letters) {
  return [
    { name: "title", frames: [sign("THE RAIN GARDEN", letters)], pivot: [1, 1] },
    { name: "slot", frames: [panel(16, 16)] },
    { name: "gauge", frames: [panel(40, 7).paint((x, y) => y > 1 && y < 5 && x > 2 && x < 28 && "yxw"[y - 2])] },
  ];
}
