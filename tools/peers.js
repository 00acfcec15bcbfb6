// Times Lacquer beside libplacebo and FFmpeg's Vulkan blur, and checks that they make the same pictures.
// usage: node tools/peers.js [WxH]

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const size = process.argv[2] ?? "1920x1080";
const chain = "color_split color_grading vibrance sepia scanlines vignette film_grain posterize".split(" ");

const work = mkdtempSync(join(tmpdir(), "lacquer-peers-"));
process.on("exit", () => rmSync(work, { recursive: true }));
const [input, ours, theirs] = ["input", "ours", "theirs"].map((name) => join(work, `${name}.png`));

/** @param {string[]} args */
const lacquer = (...args) => execFileSync("build/bin/lacquer", args, { encoding: "utf8" });
/** @param {string[]} args */
const ffmpeg = (...args) => execFileSync("ffmpeg", ["-v", "error", "-y", ...args], { maxBuffer: 2 ** 30 });

// FFmpeg has to be shown the software adapter, which Lacquer finds by itself.
const adapter = JSON.parse(lacquer("bench", "--size", "16x16", "--json")).adapter;
const software = `${process.env.CMAKE_PREFIX_PATH}/share/vulkan/icd.d/lvp_icd.x86_64.json`;
if (adapter.startsWith("llvmpipe") && existsSync(software)) process.env.VK_DRIVER_FILES = software;

/**
 * The frame is uploaded once, and stays on the device as 8-bit RGBA, which is half the bytes of ours.
 * @type {(filter: string, frames: number, ...output: string[]) => unknown}
 */
const runPeer = (filter, frames, ...output) =>
  ffmpeg(
    ...["-init_hw_device", "vulkan", "-i", input, "-vf"],
    `format=rgba,hwupload,loop=${frames - 1}:1,${filter},select='eq(n,${frames - 1})',hwdownload,format=rgba`,
    ...output,
  );

/** Milliseconds for each further frame: the least of three tries, so that starting up has no part in it. */
function timePeer(/** @type {string} */ filter) {
  const least = (/** @type {number} */ frames) =>
    Math.min(
      ...[0, 1, 2].map(() => {
        const start = performance.now();
        runPeer(filter, frames, "-f", "null", "-");
        return performance.now() - start;
      }),
    );
  const further = adapter.startsWith("llvmpipe") ? 10 : 2000;
  return (least(2 + further) - least(2)) / further;
}

/** The mean difference between their picture and ours, in 8-bit codes, away from the edges, which their blur darkens. */
function difference(/** @type {string} */ filter, /** @type {string[]} */ options) {
  runPeer(filter, 1, "-update", "1", theirs);
  lacquer("apply", input, "-o", ours, ...options);
  const [a, b] = [ours, theirs].map((file) => ffmpeg("-i", file, "-vf", "crop=iw/2:ih/2", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"));
  return a.reduce((sum, code, i) => sum + Math.abs(code - b[i]), 0) / a.length;
}

/** @type {(what: string, filter: string, specs: string[]) => void} */
function compare(what, filter, specs) {
  const options = specs.flatMap((spec) => ["-e", spec]);
  const own = JSON.parse(lacquer("bench", "--size", size, "--json", ...options)).fused_ms;
  const peer = timePeer(filter);
  const figures = `${peer.toFixed(2)} ms against our ${own.toFixed(2)} ms: ${(peer / own).toFixed(1)}x`;
  console.log(`${what}: ${figures}; the pictures differ by ${difference(filter, options).toFixed(2)} codes`);
}

console.log(`${adapter}, ${size}`);
lacquer("render", "examples/demo/scene.wgsl", "-o", input, "--size", size);
compare("libplacebo", "libplacebo=custom_shader_path=bench/peers/reference_chain.hook:dithering=none", chain);
// Its kernel is cut at three sigmas, and can have 127 taps.
for (const sigma of [2, 4, 8, 16])
  compare(`gblur_vulkan, sigma ${sigma}`, `gblur_vulkan=sigma=${sigma}:size=${6 * sigma + 1}`, [`gaussian_blur:sigma=${sigma}`]);
