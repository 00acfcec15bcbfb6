// Writes docs/gallery.md, and a picture of the demo scene under each built-in effect, filter, morph and look.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/**
 * @typedef {{name: string, type: string, hidden: boolean, default: unknown, min?: number, max?: number,
 *   description: string}} Param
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

/**
 * The effects that need a scene, with their settings. They are shown on the showcase, in place of its own.
 * @type {Record<string, string>}
 */
const sceneSettings = {
  atmosphere: "scale=300",
  depth_of_field: "focus_distance=6,aperture=0.25",
  fog: "density=0.06",
  motion_blur: "",
  skybox: "",
  ssao: "intensity=2",
  ssr: "",
  taa: "",
};

/** @type {Record<string, string>} */
const filterSettings = {
  bloom: "radius=20,threshold=0.5",
  blur: "radius=6",
  brightness: "amount=2",
  contrast: "amount=1.3",
  gradientMap: "angle=90,amount=0.6",
  hueRotate: "angle=120",
  opacity: "amount=0.5",
  outline: "width=4,color=gold",
  pinch: "radius=0.4,light=1,gloss=0.5",
  saturate: "amount=2",
  shadow: "offsetX=4,offsetY=6,spread=8,color=black",
};

/** @param {string[]} args */
const ffmpeg = (...args) => execFileSync("ffmpeg", ["-v", "error", "-y", ...args]);

/** @param {string[]} args */
const lacquer = (...args) => execFileSync("build/bin/lacquer", args, { encoding: "utf8" });

const work = mkdtempSync(join(tmpdir(), "lacquer-gallery-"));
process.on("exit", () => rmSync(work, { recursive: true }));
const blank = join(work, "blank.png");
const scene = join(work, "scene.exr");
const [card, before, after] = ["card", "before", "after"].map((name) => join(work, `${name}.png`));

/**
 * Draws a picture, and gives the Markdown that shows it.
 * @param {string} name
 * @param {string[]} options
 */
function picture(name, ...options) {
  lacquer("apply", scene, "-o", `${pictures}/${name}.webp`, "--no-tonemap", "--quality", "72", ...options);
  return `![${name}](gallery/${name}.webp)`;
}

/** @type {(name: string, spec: string) => string} */
function effectPicture(name, spec) {
  if (!(name in sceneSettings)) return picture(name, "-e", spec);
  const [bare] = readFileSync("examples/showcase.scene.toml", "utf8").split("[[effect]]");
  const file = join(work, "bare.scene.toml");
  const entry = `[[effect]]\nuse = "${name}"\nparams = { ${sceneSettings[name]} }\n`;
  writeFileSync(file, bare.replaceAll('"materials/', `"${resolve("examples/materials")}/`) + entry);
  const motion = name === "motion_blur" ? ["--set", "mesh.jade.velocity=40,0,0"] : [];
  lacquer("render", file, "-o", `${pictures}/${name}.webp`, "--size", size, "--quality", "72", ...motion);
  return `![${name}](gallery/${name}.webp)`;
}

/** @param {string} text */
const cell = (text) => text.replaceAll("|", "\\|");

/** @param {Param} param */
function describe(param) {
  const range = param.min === undefined ? "" : ` (${param.min} to ${param.max})`;
  const rounded = [param.default].flat().map((each) => (typeof each === "number" ? Number(each.toPrecision(4)) : each));
  const value = param.type === "gradient" ? "COLOR,COLOR..." : param.default === "" ? "FILE" : rounded;
  return `\`${param.name}=${value}\`${range}: ${param.description}`;
}

/**
 * @param {Effect[]} all
 * @param {Record<string, string>} chosen
 * @param {(name: string, spec: string) => string} draw
 */
function rows(all, chosen, draw) {
  const row = (/** @type {Effect} */ { name, description, params }) => {
    const shown = chosen[name];
    const lines = [
      `**${name}**: ${description}`,
      ...params.filter((param) => !param.hidden).map(describe),
      ...(shown ? [`Shown with \`${shown}\``] : []),
    ];
    return `| ${draw(name, shown ? `${name}:${shown}` : name)} | ${cell(lines.join("<br>"))} |`;
  };
  return all.map(row).join("\n");
}

/**
 * Puts pictures side by side, on a ground that shows where they are transparent.
 * @param {string} name
 * @param {string[]} files
 */
function strip(name, files) {
  const whole = join(work, "strip.png");
  const joined = files.length > 1 ? `hstack=${files.length},` : "";
  const graph = `${joined}split[a][b];[a]format=rgb24,lutrgb=r=88:g=92:b=108[ground];[ground][b]overlay=format=rgb`;
  ffmpeg(...files.flatMap((file) => ["-i", file]), "-filter_complex", graph, whole);
  lacquer("apply", whole, "-o", `${pictures}/${name}.webp`, "--quality", "72");
  return `![${name}](gallery/${name}.webp)`;
}

/** @type {(name: string, spec: string) => string} */
function filterPicture(name, spec) {
  const filtered = join(work, "filtered.png");
  lacquer("filter", card, "-o", filtered, spec);
  return strip(`filter_${name}`, [filtered]);
}

/** @type {(name: string, spec: string) => string} */
function morphPicture(name, spec) {
  const frames = ["0.3", "0.6"].map((progress) => {
    const frame = join(work, `${progress}.png`);
    lacquer("morph", before, after, "-o", frame, "--with", spec, "--progress", progress);
    return frame;
  });
  return strip(`morph_${name}`, frames);
}

/** @param {string} file */
function lookRow(file) {
  const path = `${looks}/${file}`;
  const name = file.replace(".look.toml", "");
  const description = /^description = "(.*)"/m.exec(readFileSync(path, "utf8"))?.[1] ?? "";
  return `| ${picture(`look_${name}`, "--look", path)} | **[${name}](../${path})**: ${cell(description)} |`;
}

ffmpeg("-f", "lavfi", "-i", `color=size=${size}`, "-frames:v", "1", blank);
lacquer("apply", blank, "-o", scene, "-e", "examples/demo/scene.wgsl");
lacquer("apply", scene, "-o", card, "--no-tonemap", "-e", "examples/demo/card.wgsl");
lacquer("apply", scene, "-o", after, "--no-tonemap");
ffmpeg("-i", after, "-vf", "scale=240:-1,format=rgba", before);
ffmpeg("-i", before, "-vf", "hflip,format=gray,format=rgba,colorchannelmixer=rr=0.15:gg=0.45:bb=0.9", after);
rmSync(pictures, { recursive: true, force: true });
mkdirSync(pictures);

/** @type {Effect[][]} */
const [effects, filters, morphs] = ["effects", "filters", "morphs"].map((kind) =>
  JSON.parse(lacquer("list", kind, "--json")),
);
const lookFiles = readdirSync(looks).filter((file) => file.endsWith(".look.toml"));

writeFileSync(
  "docs/gallery.md",
  `# Gallery

Every built-in effect, filter, morph and example look, on a ${size} picture that [a shader](../examples/demo/scene.wgsl) paints.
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
ones, such as colours. [Those that read a scene](scene-effects.md) are shown on [one](../examples/showcase.scene.toml).

| Picture | Effect |
|---|---|
${rows(effects, { ...settings, ...sceneSettings }, effectPicture)}

## Filters

\`lacquer filter logo.png -o out.png outline:width=4\`. [Filters and morphs](filters.md) says how styles name them.
A colour's default is given in linear light.

| Picture | Filter |
|---|---|
${rows(filters, filterSettings, filterPicture)}

## Morphs

\`lacquer morph a.jpg b.jpg -o out.mp4 --with pageCurl\`

| At progress 0.3 and 0.6 | Morph |
|---|---|
${rows(morphs, { gridFlip: "size=34", tileWave: "size=24" }, morphPicture)}
`,
);
console.log(`docs/gallery.md: ${readdirSync(pictures).length} pictures`);
