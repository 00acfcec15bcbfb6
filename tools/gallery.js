// Writes docs/gallery.md, and a picture of the demo scene under each built-in effect and example look.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * @typedef {{name: string, hidden: boolean, default: unknown, min?: number, max?: number, description: string}} Param
 * @typedef {{name: string, description: string, phase: string, params: Param[]}} Effect
 */

const pictures = "docs/gallery";
const looks = "examples/looks";
const size = "480x270";

/**
 * Settings for the effects whose defaults show too little, or too much, in a small picture.
 * @type {Record<string, string>}
 */
const settings = {
  ascii: "color_mix=0.8",
  auto_exposure: "compensation=1",
  bloom: "intensity=0.4",
  chromatic_aberration: "intensity=0.03,samples=8",
  chromatic_ring: "intensity=0.02,radius=0.6",
  color_grading: "contrast=1.25,saturation=0.8,temperature=-0.7",
  cross_hatch: "density=70,thickness=0.16",
  dithering: "color_depth=3",
  dream: "intensity=0.8,blur_radius=5,threshold=0.3",
  emboss: "strength=2,mix_amount=0.85",
  fog_overlay: "density=0.85,height=0.7",
  gaussian_blur: "sigma=4",
  god_rays: "intensity=0.3",
  halftone: "dot_size=10",
  heat_haze: "intensity=0.6",
  hex_pixelate: "hex_size=6",
  light_streaks: "intensity=1,threshold=0.6",
  lut: `file=${looks}/teal_and_orange.cube`,
  matrix: "density=40",
  mosaic: "tile_size=12,edge_thickness=0.08,roundness=0.5",
  night_vision: "color_amplification=1.5",
  palette_quantization: "num_colors=4",
  pixelation: "pixel_size=6",
  radial_blur: "intensity=0.15",
  scanlines: "intensity=0.5,count=140",
  screen_transition: "progress=0.55,mode=3",
  sharpen: "strength=1",
  tilt_shift: "blur_amount=2",
  underwater: "tint_strength=0.7,tint_g=0.7,tint_b=0.9",
};

/** @param {string[]} args */
const lacquer = (...args) => execFileSync("build/bin/lacquer", args, { encoding: "utf8" });

const work = mkdtempSync(join(tmpdir(), "lacquer-gallery-"));
process.on("exit", () => rmSync(work, { recursive: true }));
const blank = join(work, "blank.png");
const scene = join(work, "scene.exr");

/**
 * Draws a picture, and gives the Markdown that shows it.
 * @param {string} name
 * @param {string[]} options
 */
function picture(name, ...options) {
  lacquer("apply", scene, "-o", `${pictures}/${name}.webp`, "--no-tonemap", "--quality", "72", ...options);
  return `![${name}](gallery/${name}.webp)`;
}

/** @param {string} text */
const cell = (text) => text.replaceAll("|", "\\|");

/** @param {Param} param */
function describe(param) {
  const range = param.min === undefined ? "" : ` (${param.min} to ${param.max})`;
  return `\`${param.name}=${param.default === "" ? "FILE" : param.default}\`${range}: ${param.description}`;
}

/** @param {Effect} effect */
function effectRow({ name, description, params }) {
  const shown = settings[name];
  const lines = [
    `**${name}**: ${description}`,
    ...params.filter((param) => !param.hidden).map(describe),
    ...(shown ? [`Shown with \`${shown}\``] : []),
  ];
  return `| ${picture(name, "-e", shown ? `${name}:${shown}` : name)} | ${cell(lines.join("<br>"))} |`;
}

/** @param {string} file */
function lookRow(file) {
  const path = `${looks}/${file}`;
  const name = file.replace(".look.toml", "");
  const description = /^description = "(.*)"/m.exec(readFileSync(path, "utf8"))?.[1] ?? "";
  return `| ${picture(`look_${name}`, "--look", path)} | **[${name}](../${path})**: ${cell(description)} |`;
}

execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", `color=size=${size}`, "-frames:v", "1", blank]);
lacquer("apply", blank, "-o", scene, "-e", "examples/demo/scene.wgsl");
rmSync(pictures, { recursive: true, force: true });
mkdirSync(pictures);

/** @type {Effect[]} */
const effects = JSON.parse(lacquer("list", "effects", "--json"));
const lookFiles = readdirSync(looks).filter((file) => file.endsWith(".look.toml"));

writeFileSync(
  "docs/gallery.md",
  `# Gallery

Every built-in effect and example look, on a ${size} picture that [a shader](../examples/demo/scene.wgsl) paints.
\`./dev gallery\` writes this page.

${picture("original")}

## Looks

\`lacquer apply photo.jpg -o out.jpg --look ${looks}/noir.look.toml\`

| Picture | Look |
|---|---|
${lookFiles.sort().map(lookRow).join("\n")}

## Effects

\`lacquer apply photo.jpg -o out.jpg -e swirl:angle=2\`

Each parameter is given with its default and its slider's range. \`lacquer list effects NAME\` also shows the hidden
ones, such as colours.

| Picture | Effect |
|---|---|
${effects.map(effectRow).join("\n")}
`,
);
console.log(`docs/gallery.md: ${effects.length} effects and ${lookFiles.length} looks`);
