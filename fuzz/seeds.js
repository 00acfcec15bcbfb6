// node fuzz/seeds.js TARGET FOLDER: fills the folder with first inputs, from the project's shaders, examples and tests.

import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

const files = (...patterns) => globSync(patterns).map((path) => readFileSync(path, "utf8"));

/** The strings in C++ tests that `wanted` matches. */
function strings(tests, wanted) {
  const literal = /R"(\w*)\((.*?)\)\1"|(?:"(?:[^"\\\n]|\\.)*"\s*)+/gs;
  const unescaped = (text) =>
    text
      .trim()
      .slice(1, -1)
      .replaceAll(/(?<!\\)"\s*"/g, "")
      .replaceAll(/\\(.)/g, (_, letter) => ({ n: "\n", r: "\r", t: "\t" })[letter] ?? letter);
  return files(tests)
    .flatMap((test) => [...test.matchAll(literal)].map((match) => match[2] ?? unescaped(match[0])))
    .filter((text) => wanted.test(text));
}

function wgslCases() {
  const [prelude] = files("src/shader/wgsl/testdata/prelude.wgsl");
  const cases = files("src/shader/wgsl/testdata/cases.txt")[0].matchAll(/^[-+~!] (.*?)(?: ## .*)?$/gm);
  return [...cases]
    .map((match) => match[1].replace("$", ""))
    .map((text) => (text.startsWith("{") ? `@fragment fn main() ${text}\n${prelude}` : text));
}

function importSets() {
  const texts = strings("src/{shader,effects}/**/*_test.cpp", /^\s*#(import|define|if)/m);
  const modules = ['#define_import_path b::m\n#import "c.wgsl" as c\nfn f() -> f32 { return c::k; }', "const k = 1.0;"];
  return [
    ['#import b::m::{f as g}\n#import "c.wgsl"\nfn h() -> f32 { return g() + k + b::m::f(); }', ...modules],
    ...texts.map((text) => [text, ...modules]),
    ...texts.map((_, i) => texts.slice(i, i + 3)),
  ].map((set) => set.join("\f"));
}

/** Toys and their bodies as plain fragment shaders. */
function plainGlsl() {
  const inputs = "uniform sampler2D iChannel0; uniform U { vec3 iResolution; float iTime; vec4 iMouse; int iFrame; };";
  const main = "out vec4 result; void main() { mainImage(result, gl_FragCoord.xy); }";
  const toy = (text) => (text.includes("mainImage") ? text : `void mainImage(out vec4 o, vec2 p) {\n${text}\n}`);
  return [...files("src/glsl/testdata/**/*.glsl"), ...strings("src/glsl/*_test.cpp", /;/)].map((text) =>
    text.includes("main(") ? text : `${inputs}\n${toy(text)}\n${main}`,
  );
}

const seeds = {
  wgsl: () => [...wgslCases(), ...files("src/shader/wgsl/testdata/*.wgsl", "shaders/lib/*.wgsl")],
  imports: importSets,
  annotations: () => [
    ...files("shaders/{effects,filters,morphs}/*.wgsl", "src/effects/testdata/**/*.wgsl"),
    ...strings("src/{effects,layers}/**/*_test.cpp", /@fragment|@param|@pass/),
  ],
  preprocessor: () => [...files("src/glsl/testdata/**/*.glsl"), ...strings("src/glsl/*_test.cpp", /#/)],
  spirv: plainGlsl,
  css: () => strings("{src/layers,apps/cli}/**/*_test.cpp", /^[a-z-]+\(.*\)$|"name"/s),
  cube: () => strings("src/effects/*_test.cpp", /LUT_/),
  graphs: () => [...files("examples/materials/*"), ...strings("src/materials/*_test.cpp", /"(nodes|master)"/)],
  looks: () => [...files("examples/**/*.toml"), ...strings("src/effects/**/*_test.cpp", /\[\[/)],
};

const [target, folder] = process.argv.slice(2);
if (!(target in seeds)) throw new Error(`the targets are ${Object.keys(seeds).join(", ")}`);
mkdirSync(folder, { recursive: true });
seeds[target]().forEach((text, i) => writeFileSync(`${folder}/seed-${i}`, text));
