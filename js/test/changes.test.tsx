// What the renderer sends, to a host that needs no device.

import assert from "node:assert/strict";
import { test } from "node:test";

import { useFrame, useSharedValue, withTiming } from "@lacquer/react";
import { useState, type ReactNode } from "react";

import { run } from "../src/app.js";
import type { Change, NativeNode, NodeChange, Size } from "../src/protocol.js";

/** Frame N is at time N. Each character is 10 by 10. */
async function updatesOf(content: ReactNode, frames: number): Promise<Change[][]> {
  const updates: Change[][] = [];
  const measure = ({ text = "", style }: NativeNode): Size => {
    const width = Math.min(text.length * 10, Number(style?.width ?? Infinity));
    return [width, Math.ceil((text.length * 10) / width) * 10];
  };
  await run(content, {
    nextFrame: () =>
      Promise.resolve(updates.length < frames ? { time: updates.length, size: [200, 100], pointer: [] } : undefined),
    measure: (nodes) => Promise.resolve(nodes.map(measure)),
    locate: () => Promise.resolve([]),
    update: ({ changes }) => updates.push(JSON.parse(JSON.stringify(changes)) as Change[]),
  });
  return updates;
}

function Steps({ steps }: { steps: ReactNode[] }) {
  const [step, setStep] = useState(0);
  useFrame(({ time }) => {
    setStep(time);
  });
  return steps[step];
}

const stepsOf = (...steps: ReactNode[]) => updatesOf(<Steps steps={steps} />, steps.length);
const firstNode = (update?: Change[]) => (update?.at(-1) as NodeChange).children?.[0] as NativeNode;

await test("lays out with flexbox, and wraps text", async () => {
  const [first] = await stepsOf(
    <node style={{ width: "50%", padding: 10, gap: 5, flexDirection: "column", alignItems: "flexStart" }}>
      <text style={{ padding: { left: 4 } }}>
        a<text>{1}</text>
      </text>
      <text>twelve chars</text>
    </node>,
  );
  assert.deepEqual(
    firstNode(first).children?.map(({ text, style }) => [text, style]),
    [
      ["a1", { left: 10, top: 10, width: 24, height: 10, padding: [0, 0, 0, 4] }],
      ["twelve chars", { left: 10, top: 25, width: 80, height: 20 }],
    ],
  );
});

await test("sends only what changed", async () => {
  const row = (text: string, opacity?: number) => (
    <node>
      <text style={{ opacity, filter: { name: "sepia" } }}>{text}</text>
      <node style={{ width: 5 }} />
    </node>
  );
  const [first, ...later] = await stepsOf(row("a", 0.5), row("a", 0.5), row("a"), row("abc"));
  const [text, box] = firstNode(first).children?.map(({ id }) => id) ?? [];
  assert.deepEqual(later, [
    [],
    [{ id: text, style: { opacity: null } }],
    [
      { id: firstNode(first).id, style: { width: 35 } },
      { id: text, style: { width: 30 }, text: "abc" },
      { id: box, style: { left: 30 } },
    ],
  ]);
});

await test("keeps children by key, and leaves out hidden ones", async () => {
  const list = (keys: string[], hidden?: string) => (
    <node>
      {keys.map((key) => (
        <node key={key} style={{ display: key === hidden ? "none" : "flex" }} />
      ))}
    </node>
  );
  const [first, ...later] = await stepsOf(list(["a", "b", "c"]), list(["c", "d", "a"]), list(["c", "d", "a"], "d"));
  const [a, , c] = firstNode(first).children?.map(({ id }) => id) ?? [];
  const lists = later.map((update) =>
    (update[0] as NodeChange).children?.map((child) => (typeof child === "string" ? child : "new")),
  );
  assert.deepEqual(lists, [
    [c, "new", a],
    [c, a],
  ]);
});

await test("moves a shared value with no render, and forgets it with its component", async () => {
  let renders = 0;
  function Fade() {
    const opacity = useSharedValue(0);
    useFrame(({ time }) => time === 1 && (opacity.value = withTiming(1, { duration: 200 })));
    ++renders;
    return <node style={{ opacity: { animated: opacity } }} />;
  }
  const fade = <Fade />;
  const [first, second, third] = await stepsOf(fade, fade, null);
  const { animated: shared } = firstNode(first).style?.opacity as { animated: string };
  assert.deepEqual([first?.[0], second], [{ shared, value: 0 }, [{ shared, value: 1, timing: { duration: 200 } }]]);
  assert.deepEqual(third?.[0], { shared, value: null });
  assert.equal(renders, 1);
});

await test("refuses words outside a text", async () => {
  await assert.rejects(stepsOf(<node />, <node>loose</node>), /"loose" must be inside a <text>/);
});
