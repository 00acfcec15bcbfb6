// node dawn_validate.js IN OUT: has Dawn judge WGSL, with no GPU.
// IN holds shaders and OUT gains each one's errors, or nothing for a valid one. In both, a NUL ends each text.
import { readFileSync, writeFileSync } from "node:fs";
import { create } from "webgpu";

const [input, output] = process.argv.slice(2);
const dawn = create(["backend=null"]);
const adapter = await dawn.requestAdapter();
if (!adapter) throw new Error("Dawn has no null adapter");
const device = await adapter.requestDevice({ requiredFeatures: /** @type {GPUFeatureName[]} */ ([...adapter.features]) });

/** @param {string} code */
async function errorsIn(code) {
  device.pushErrorScope("validation");
  device.createShaderModule({ code });
  return (await device.popErrorScope())?.message ?? "";
}

const verdicts = await Promise.all(readFileSync(input, "utf8").split("\0").slice(0, -1).map(errorsIn));
writeFileSync(output, verdicts.map((text) => `${text}\0`).join(""));
// Dawn keeps the process alive for as long as it can be reached, and must be reachable until here.
device.destroy();
process.exit(dawn ? 0 : 1);
