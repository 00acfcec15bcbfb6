// The parts of the garden that are too large to draw pixel by pixel. Light comes from the upper left.

import { Canvas, hills, random, shade } from "./canvas.js";

/** @typedef {import("./canvas.js").Art} Art */

const leaves = [
  [".##.", "####", ".##."],
  ["##.", "###", ".##"],
  [".##", "###", "##."],
  [".#.", "###"],
].map(Canvas.of);

/** @param {number} count */
const upTo = (count) => [...Array(count).keys()];

/**
 * Each clump is a ball of small leaves, so that its bands of light have leafy edges.
 * @param {Canvas} canvas @param {string} ramp @param {number[][]} clumps x, y, radius and brightness, from the back.
 */
function foliage(canvas, ramp, clumps, squash = 0.75) {
  for (const [cx, cy, radius, brightness] of clumps) {
    canvas.paint(
      (x, y) =>
        Math.hypot(x - cx, (y - cy - 1) / squash) < radius && shade(ramp, brightness - 0.2 - (0.5 * (y - cy)) / radius),
    );
    for (let y = radius; y >= -radius; y -= 2) {
      for (let x = -radius; x <= radius; x += 2) {
        const chance = (/** @type {number} */ seed) => random(cx + x, cy + y, radius, seed);
        const [u, v] = [(x + 2 * chance(1) - 1) / radius, (y + 2 * chance(2) - 1) / radius];
        if (Math.hypot(u, v) > 0.97) continue;
        const light = brightness - 0.17 * u - 0.36 * v - 0.1 * (u * u + v * v) + 0.24 * (chance(3) - 0.5);
        const leaf = leaves[Math.floor(chance(4) * leaves.length)];
        canvas.stamp(leaf, cx + u * radius - 1, cy + v * radius * squash - 1, shade(ramp, light));
      }
    }
  }
  return canvas;
}

/** @param {Canvas} canvas @param {number[][]} joints x, y and half the width at each. */
function bough(canvas, joints) {
  joints.slice(1).forEach((to, i) => {
    for (let t = 0; t <= 1; t += 1 / 64) {
      const [x, y, half] = joints[i].map((from, axis) => from + (to[axis] - from) * t);
      for (let dx = -half; dx <= half; dx += 0.5) {
        const grain = hills(Math.round(dx) * 0.9, y / 5, 3) - 0.5;
        canvas.set(x + dx, y, shade("qrrst", 0.45 - (0.33 * dx) / half + 0.5 * grain));
      }
    }
  });
}

// prettier-ignore
function cherry() {
  const canvas = new Canvas(112, 96);
  foliage(canvas, "AABC", [[30, 46, 14, 0.4], [78, 46, 15, 0.4], [54, 38, 18, 0.3]]);
  bough(canvas, [[48, 94, 8], [49, 89, 5], [53, 76, 4], [50, 64, 4], [54, 50, 3], [56, 36, 2]]);
  bough(canvas, [[51, 68, 3], [40, 58, 3], [24, 50, 2]]);
  bough(canvas, [[52, 72, 3], [66, 60, 3], [88, 52, 2]]);
  return foliage(canvas, "ABCDE", [
    [54, 15, 16, 0.72], [32, 22, 15, 0.72], [76, 22, 15, 0.64], [16, 38, 13, 0.6], [95, 36, 13, 0.56],
    [62, 32, 14, 0.62], [39, 37, 13, 0.58], [81, 43, 11, 0.52], [22, 52, 9, 0.5], [99, 52, 8, 0.5],
  ]).outline("k");
}

// prettier-ignore
function maple() {
  const canvas = new Canvas(96, 104);
  foliage(canvas, "aabc", [[28, 56, 15, 0.4], [68, 58, 16, 0.4], [48, 48, 20, 0.3]]);
  bough(canvas, [[50, 102, 8], [50, 97, 5], [47, 84, 4], [50, 68, 4], [48, 50, 3]]);
  bough(canvas, [[48, 80, 3], [36, 68, 3], [22, 62, 2]]);
  return foliage(canvas, "abcdef", [
    [50, 16, 17, 0.68], [29, 27, 15, 0.68], [71, 28, 16, 0.56], [49, 35, 15, 0.6], [17, 45, 14, 0.6],
    [78, 48, 14, 0.46], [37, 49, 12, 0.54], [60, 54, 13, 0.48], [14, 60, 9, 0.5],
  ]).outline("k");
}

// prettier-ignore
function pine() {
  const canvas = new Canvas(56, 56);
  bough(canvas, [[28, 54, 4], [27, 48, 2.5], [33, 38, 2], [25, 26, 2], [28, 12, 1]]);
  bough(canvas, [[32, 38, 2], [44, 33, 1]]);
  bough(canvas, [[27, 30, 2], [13, 28, 1]]);
  return foliage(canvas, "abcde", [[43, 30, 10, 0.6], [13, 24, 10, 0.65], [35, 18, 9, 0.6], [26, 9, 11, 0.7]], 0.45).outline("k");
}

function hedge() {
  const row = (/** @type {number} */ y, /** @type {number} */ light) =>
    upTo(5).map((i) => [9 + 8 * i, y + Math.round(random(i, y)), 7, light]);
  return foliage(new Canvas(50, 22), "abcde", [...row(14, 0.3), ...row(8, 0.58)]).outline("k");
}

/** @param {string} blooms Their ramp, or nothing. */
// prettier-ignore
function bush(blooms) {
  const canvas = foliage(new Canvas(32, 22), "abcde", [[16, 9, 8, 0.6], [9, 14, 7, 0.5], [23, 14, 7, 0.42], [16, 15, 6, 0.42]]);
  const head = Canvas.of([".232.", "23221", "12110", ".010."].map((row) => row.replace(/\d/g, (i) => blooms[Number(i)] ?? ".")));
  for (const [x, y] of [[11, 3], [18, 5], [4, 10], [12, 11], [23, 11], [18, 14]]) canvas.stamp(head, x, y);
  return canvas.outline("k");
}

/**
 * A flat-topped stone, with a side and a shadow.
 * @param {Canvas} canvas @param {number} cx @param {number} cy @param {number} rx @param {number} ry
 */
function stone(canvas, cx, cy, rx, ry, side = 2) {
  const inside = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.abs((x - cx) / rx) ** 2.5 + Math.abs((y - cy) / ry) ** 2.5 < 0.7 + 0.5 * hills(x / 4, y / 4, 9);
  return canvas.paint((x, y) => {
    if (inside(x, y)) return !inside(x - 1, y - 1) ? "o" : hills(x / 4, y / 2, 5) > 0.72 ? "d" : "n";
    if (upTo(side).some((down) => inside(x, y - down - 1))) return x < cx ? "m" : "l";
    return inside(x, y - side - 1) && "k";
  });
}

/** @param {number} seed */
function grass(seed) {
  const canvas = new Canvas(16, 16).paint(() => (seed < 4 ? "c" : "b"));
  const blades = [["#.#", ".#."], ["#", "#"], ["#..", "#.#"], ["##"]].map(Canvas.of);
  for (const i of upTo(7)) {
    const [x, y] = [random(seed, i, 1) * 13, 2 * i + random(seed, i, 2) * 2];
    canvas.stamp(blades[(i + seed) % 4], x, y, (seed < 4 ? "dbd" : "cac")[i % 3]);
  }
  return canvas;
}

/** A patch with a grassy edge. @param {number} width @param {number} height @param {string} ramp */
function patch(width, height, ramp) {
  return new Canvas(width, height).paint((x, y) => {
    const away = Math.hypot((2 * x) / width - 1, (2 * y) / height - 1);
    const ragged = away + 0.25 * hills(x / 7, y / 4, width) + 0.16 * random(x, y >> 1, 4);
    return ragged < 1 && ramp[random(x >> 1, y, 7) < 0.07 ? 1 : 0];
  });
}

/** Flagstones are the cells of a jittered grid. They grow, and the path widens, toward the viewer. */
function path() {
  const sites = upTo(20 * 10).map((i) => {
    const [column, row] = [i % 10, Math.floor(i / 10)];
    return [11 * column + 5 * (row % 2) + 6 * random(i, 1), 5 * row + 0.14 * row * row + 3 * random(i, 2)];
  });
  const offCentre = (/** @type {number[]} */ [x, y]) =>
    Math.abs(x - 46 - 13 * Math.sin(y / 21) - y * y * 0.0016) - 11 - y * 0.075;
  const cellAt = (/** @type {number} */ x, /** @type {number} */ y) => {
    const distances = sites.map(([sx, sy]) => Math.hypot(x - sx, 1.5 * (y - sy)));
    const [nearest, next] = distances.toSorted((a, b) => a - b);
    const site = distances.indexOf(nearest);
    return next - nearest > 1.5 && nearest < 8.5 && offCentre(sites[site]) < 0 ? site : -1;
  };
  return new Canvas(104, 118).paint((x, y) => {
    const site = cellAt(x, y);
    if (site < 0)
      return cellAt(x, y - 1) >= 0
        ? "l"
        : offCentre([x, y]) < 5 * hills(x / 2, y / 2) && (hills(x / 6, y / 5) > 0.3 ? "b" : "a");
    const pale = random(site, 5) > 0.35;
    if (cellAt(x, y - 1) < 0) return pale ? "o" : "n";
    return pale && hills(x / 2, y, 6) < 0.86 ? "n" : "m";
  });
}

/** @param {number} frame */
function pond(frame) {
  const edge = (/** @type {number} */ angle) =>
    0.86 + 0.08 * Math.sin(2 * angle + 2.4) + 0.06 * Math.sin(3 * angle + 0.6);
  const depth = (/** @type {number} */ x, /** @type {number} */ y) => {
    const [u, v] = [(x - 80) / 76, (y - 36) / 31];
    return 1 - Math.hypot(u, v) / edge(Math.atan2(v, u));
  };
  const canvas = new Canvas(160, 76).paint((x, y) => {
    if (depth(x, y) < 0) return depth(x, y) > -0.13 * hills(x / 2, y / 2) - 0.05 && "b";
    if (depth(x, y - 3) < 0) return "q";
    if (depth(x, y - 8 + 2 * (y % 2) * hills(x / 4, y)) < 0) return "u";
    const drift = 1.5 * Math.sin((frame * Math.PI) / 2 + y);
    const ripple = hills((x + drift) / 7, y * 0.9, 2);
    if (ripple > 0.87) return "x";
    return depth(x, y) + 0.45 * ripple > 0.52 ? "w" : "v";
  });
  const rim = upTo(44).map((i) => (2 * Math.PI * (i + 0.6 * random(i))) / 44);
  for (const angle of rim.toSorted((a, b) => Math.sin(a) - Math.sin(b))) {
    const size = random(Math.round(angle * 100), 8);
    const [x, y] = [80 + 77 * edge(angle) * Math.cos(angle), 35 + 32 * edge(angle) * Math.sin(angle)];
    if (size > 0.25) stone(canvas, x, y, 2 + 4 * size, 1.5 + 1.8 * size);
  }
  return canvas;
}

/** Plaster under a tiled roof. It repeats every 32 pixels. @param {number} x @param {number} y */
function wallAt(x, y) {
  if (y < 10)
    return y === 0 || y === 9 ? "k" : y < 3 ? "nm"[y - 1] : y === 3 ? "k" : (y === 8 ? "onlk" : "mllk")[x % 4];
  if (y < 12) return x % 8 < 2 ? "s" : "q";
  if (y >= 29) return y === 29 ? "l" : y === 32 || (x + (y > 32 ? 4 : 0)) % 8 === 0 ? "k" : "m";
  if (x % 32 < 2) return "sr"[x % 32];
  return y < 14 ? "m" : y < 15 + 4 * hills(x % 32, 0) ** 3 || y > 27 - 3 * hills((x % 32) / 3, 4) ? "n" : "o";
}

/** A round opening under a raised roof, and the court beyond it. */
function gate() {
  return new Canvas(64, 46).paint((x, y) => {
    const away = Math.hypot(x - 31.5, y - 31);
    if (away < 14) {
      if (y > 36) return Math.abs(x - 31.5) < y - 33 ? (y % 3 ? "o" : "n") : "d";
      return y > 31 + 4 * hills(x / 2, 0) ? "c" : x % 5 === 1 ? (y % 6 ? "d" : "e") : x % 5 === 3 ? "b" : "a";
    }
    if (away < 17.5)
      return away < 15 ? "k" : away > 16.6 || Math.abs(Math.sin(8 * Math.atan2(y - 31, x - 31.5))) < 0.25 ? "l" : "n";
    const out = Math.abs(x - 31.5);
    const eave = y + Math.floor(Math.max(out - 21, 0) ** 2 / 26);
    if (eave >= 1 && eave < 11) return out < 21 + 1.3 * eave && wallAt(x, eave - 1);
    if (out > 24) return y >= 10 && wallAt(x + 16, y - 10);
    return y > 10 && (out > 22 ? "SR"[x % 2] : y < 13 ? "R" : wallAt(4 + (x % 28), y > 30 ? y - 10 : Math.min(y, 20)));
  });
}

function sky() {
  const ridge = (/** @type {number} */ x) => 16 + 16 * hills(x / 37, 0, 2) + 4 * hills(x / 9, 0, 3);
  const firs = (/** @type {number} */ x) => 23 + 9 * random(Math.floor(x / 7)) + 2.6 * Math.abs((x % 7) - 3);
  return new Canvas(320, 44).paint((x, y) => {
    if (y > firs(x) + (y % 2)) return "u";
    if (y > ridge(x)) return "v";
    const cloud = hills(x / 34, y / 3.2, 6) + 0.14 * hills(x / 5, y, 1);
    if (cloud > 0.84) return cloud > 0.95 ? "W" : "V";
    return random(x, y, 3) > 0.993 ? "p" : shade("vvUUV", y / 30 + 0.2 * hills(x / 14, y / 1.5, 8) - 0.1);
  });
}

/** @returns {Art[]} */
export function scenery() {
  const standing = [0.5, 1];
  return [
    { name: "sky", frames: [sky()] },
    { name: "wall", frames: [new Canvas(32, 36).paint(wallAt)] },
    { name: "gate", frames: [gate()], pivot: standing },
    { name: "path", frames: [path()] },
    { name: "pond", frames: upTo(4).map(pond), fps: 3 },
    { name: "cherry", frames: [cherry()], pivot: standing },
    { name: "maple", frames: [maple()], pivot: standing },
    { name: "pine", frames: [pine()], pivot: standing },
    { name: "hedge", frames: [hedge()], pivot: standing },
    { name: "bush", frames: [bush("")], pivot: standing },
    { name: "hydrangea", frames: [bush("UVWp")], pivot: standing },
    { name: "azalea", frames: [bush("BCDE")], pivot: standing },
    { name: "rock", frames: [stone(new Canvas(18, 14), 9, 4, 7, 3.5, 5)], pivot: standing },
    { name: "step", frames: [stone(new Canvas(14, 9), 7, 3, 5, 2.6, 1)], pivot: standing },
    { name: "lawn", frames: [patch(72, 30, "de")], pivot: [0.5, 0.5] },
    { name: "shade", frames: [patch(88, 28, "bc")], pivot: [0.5, 0.5] },
    {
      name: "shadow",
      frames: [new Canvas(20, 6).paint((x, y) => Math.hypot(x / 9.5 - 1, y / 2.5 - 1) < 1.05 && "k")],
      pivot: [0.5, 0.5],
    },
    ...upTo(6).map((seed) => ({ name: `grass${seed}`, frames: [grass(seed)] })),
  ];
}
