// The whole way: React, the `lacquer` command and the pixels of the file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { interpolate, renderToFile, useFrame, useSharedValue, withSpring, withTiming } from "@lacquer/react";
import type { FileOptions, PointerState, Style } from "@lacquer/react";
import { useLayoutEffect, useState, type ReactNode } from "react";

const folder = mkdtempSync(join(tmpdir(), "lacquer-"));
process.on("exit", () => {
  rmSync(folder, { recursive: true });
});

const side = 32;
const full: Style = { width: side, height: side };

/** Gives a function for the codes of a pixel. `pointer` has a state for each frame, at ten frames a second. */
async function draw(content: ReactNode, options: FileOptions = {}, pointer: PointerState[] = [], name = "out.png") {
  const path = join(folder, name);
  const onFrame: FileOptions["onFrame"] = (frame) => void frame.pointer.push(...pointer.splice(0, 1));
  await renderToFile(content, path, {
    size: [side, side],
    fps: 10,
    onFrame,
    onWarning: ({ message }) => assert.fail(message),
    ...options,
  });
  const bytes = execFileSync("ffmpeg", ["-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgba", "-"]);
  return (x: number, y: number, frame = 0) => [...bytes.subarray(((frame * side + y) * side + x) * 4).subarray(0, 4)];
}

function near(found: number[], wanted: number[], tolerance = 1) {
  assert.ok(
    wanted.every((code, i) => Math.abs(code - (found[i] ?? NaN)) <= tolerance),
    `${found.join()} is not ${wanted.join()}`,
  );
}

await test("a filter of one's own runs on a node and its text", async () => {
  const at = await draw(
    <node
      style={{ ...full, backgroundColor: "#f00", filter: { name: "scanlines", params: { spacing: 4, strength: 1 } } }}
    >
      <text style={{ fontSize: 40, lineHeight: 0.8, fontWeight: "bold" }}>I</text>
    </node>,
    { filters: [fileURLToPath(import.meta.resolve("../../examples/scanlines.wgsl"))] },
  );
  near(at(30, 16), [255, 0, 0, 255]);
  near(at(6, 16), [255, 255, 255, 255]);
  near(at(6, 18), [0, 0, 0, 255]);
});

await test("hover and press styles follow the pointer, through a transform", async () => {
  const button = (
    <node
      style={{ width: 16, backgroundColor: "#f00", transform3d: { translateX: 16 } }}
      hoverStyle={{ backgroundColor: "#0f0" }}
      pressStyle={{ filter: "invert(1)" }}
    />
  );
  const [off, on] = [
    { x: 4, y: 4 },
    { x: 20, y: 4 },
  ];
  const cases: [PointerState[], number[]][] = [
    [[off], [255, 0, 0]],
    [[on], [0, 255, 0]],
    [[{ ...on, down: true }], [255, 0, 255]],
    [
      [
        { ...on, down: true },
        { ...on, inside: false },
      ],
      [255, 0, 0],
    ],
  ];
  for (const [states, color] of cases) near((await draw(button, { time: 0.2 }, [off, ...states]))(20, 4), color);
});

await test("events bubble, a drag stays with its node, and a release elsewhere is no click", async () => {
  const seen: string[] = [];
  const [on, off] = [
    { x: 4, y: 4 },
    { x: 16, y: 4 },
  ];
  await draw(
    <node style={full} onClick={() => seen.push("outer click")}>
      <node
        style={{ width: 8 }}
        onClick={(event) => {
          event.stopPropagation();
          seen.push("click");
        }}
        onPointerEnter={() => seen.push("enter")}
        onPointerLeave={() => seen.push("leave")}
        onPointerUp={({ x }) => seen.push(`up at ${x}`)}
      />
    </node>,
    { time: 0.5 },
    [on, { ...on, down: true }, on, { ...on, down: true }, off],
  );
  assert.deepEqual(seen, ["enter", "up at 0.5", "click", "leave", "up at 2", "outer click"]);
});

await test("a click changes state, which starts a morph", async () => {
  function Pages() {
    const [page, setPage] = useState(0);
    const morph: Style = {
      morphFilter: { key: page, name: "linearWipe" },
      transition: { morphFilter: { duration: 400 } },
    };
    return (
      <node
        style={{ ...full, ...morph, backgroundColor: page ? "#00f" : "#f00" }}
        onClick={() => {
          setPage(1);
        }}
      />
    );
  }
  const point = { x: 4, y: 4 };
  const at = await draw(<Pages />, { time: 0.4 }, [point, { ...point, down: true }, point]);
  near(at(14, 9), [0, 0, 255]);
  near(at(18, 9), [255, 0, 0]);
});

await test("a binding follows its shared value through a video", async () => {
  function Fade() {
    const level = useSharedValue(0);
    useLayoutEffect(() => void (level.value = withTiming(1, { duration: 400 })), [level]);
    return (
      <node style={{ ...full, backgroundColor: "#fff", opacity: { animated: interpolate(level, [0, 1], [1, 0.2]) } }} />
    );
  }
  const at = await draw(<Fade />, { duration: 0.5 }, [], "out.mp4");
  for (const frame of [0, 1, 2, 3, 4]) near(at(9, 9, frame), [255 - 51 * frame], 3);
  assert.deepEqual(at(9, 9, 5), []);
});

await test("a spring that is aimed anew in every frame keeps its speed", async () => {
  function Follow() {
    const opacity = useSharedValue(0);
    useFrame(({ time }) => (opacity.value = withSpring(1 + time * 1e-6, { stiffness: 25, damping: 10 })));
    return <node style={{ ...full, backgroundColor: "#fff", opacity: { animated: opacity } }} />;
  }
  const criticallyDamped = 1 - (1 + 5 * 0.4) * Math.exp(-5 * 0.4);
  near((await draw(<Follow />, { time: 0.4 }))(9, 9), [255, 255, 255, 255 * criticallyDamped]);
});

await test("a wrong family at run time warns, and the node stays", async () => {
  const kinds: string[] = [];
  const style = { ...full, backgroundColor: "#f00", filter: { name: "crossfade" } } as unknown as Style;
  near((await draw(<node style={style} />, { onWarning: ({ kind }) => kinds.push(kind) }))(9, 9), [255, 0, 0, 255]);
  assert.deepEqual(kinds, ["filterParams"]);
});

await test("a failure on either side rejects, and leaves no file", async () => {
  function Broken() {
    useFrame(({ time }) => {
      if (time > 0.1) throw new Error("broken");
    });
    return null;
  }
  await assert.rejects(draw(<Broken />, {}, [], "broken.mp4"), /broken/);
  assert.ok(!existsSync(join(folder, "broken.mp4")));
  await assert.rejects(draw(null, { filters: ["none.wgsl"] }), /none\.wgsl/);
  await assert.rejects(draw(null, { command: join(folder, "none") }), /set LACQUER/);
});
