// Opens a window; or, given a path, writes an image or a video in which a scripted pointer does the clicking.

import { fileURLToPath } from "node:url";

import { interpolate, renderToFile, renderToWindow, useSharedValue, withSpring, type Style } from "@lacquer/react";
import { useState, type ReactNode } from "react";

import type { Filters, MorphFilters } from "./generated/filters.js";

declare module "@lacquer/react" {
  interface Register {
    filters: Filters;
    morphs: MorphFilters;
  }
}

const card: Style = {
  width: 250,
  height: 280,
  padding: 24,
  gap: 10,
  borderRadius: 22,
  flexDirection: "column",
  justifyContent: "flexEnd",
};

function Caption({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <text style={{ fontSize: 28, fontWeight: "bold" }}>{title}</text>
      <text style={{ color: "#ffffffc8" }}>{children}</text>
    </>
  );
}

function Transmission() {
  const lines = (strength: number) => ({ name: "scanlines", params: { spacing: 3, strength } }) as const;
  return (
    <node
      style={{
        ...card,
        backgroundGradient: { stops: ["#05332b", "#0fa878"] },
        filter: lines(0.6),
        transition: { filter: {} },
      }}
      hoverStyle={{ filter: [lines(0), { name: "bloom", params: { threshold: 0.5 } }] }}
    >
      <Caption title="Hover">A filter of your own, which gives way to a glow.</Caption>
    </node>
  );
}

function Pages() {
  const [page, setPage] = useState(0);
  const stops = page % 2 ? ["#ffb347", "#e8406e"] : ["#6d5dfc", "#c13ae0"];
  return (
    <node
      style={{
        ...card,
        backgroundGradient: { angle: 150, stops },
        morphFilter: { key: page, name: "pixelize" },
        transition: { morphFilter: { duration: 700 } },
      }}
      pressStyle={{ filter: "brightness(0.85)" }}
      onClick={() => {
        setPage(page + 1);
      }}
    >
      <Caption title={`Page ${page + 1}`}>Click, and a change of state becomes a morph.</Caption>
    </node>
  );
}

function Glass() {
  const tilt = useSharedValue(0);
  return (
    <node
      style={{
        ...card,
        backgroundColor: "#ffffff18",
        borderWidth: 1,
        borderColor: "#ffffff50",
        backdropFilter: {
          name: "blur",
          params: { radius: { animated: interpolate(tilt, [-25, 0, 25], [6, 30, 6]), seed: 30 } },
        },
        transform3d: { perspective: 700, rotateY: { animated: tilt } },
      }}
      onPointerMove={({ x }) => (tilt.value = withSpring((x - 0.5) * 50))}
      onPointerLeave={() => (tilt.value = withSpring(0))}
    >
      <Caption title="Tilt">A spring follows the pointer with no render.</Caption>
    </node>
  );
}

function App() {
  const sun: Style = { positionType: "absolute", right: 30, top: 40, width: 210, height: 210, borderRadius: 105 };
  return (
    <node
      style={{
        flexGrow: 1,
        gap: 28,
        alignItems: "center",
        justifyContent: "center",
        backgroundGradient: { stops: ["#0d0f24", "#2a1745"] },
      }}
    >
      <node style={{ ...sun, backgroundGradient: { stops: ["#ffd76a", "#ff4f81"] } }} />
      <Transmission />
      <Pages />
      <Glass />
    </node>
  );
}

const options = {
  size: [960, 440],
  filters: [fileURLToPath(import.meta.resolve("../../examples/scanlines.wgsl"))],
} as const;
const [output, time = "0"] = process.argv.slice(2);
if (output === undefined) await renderToWindow(<App />, { ...options, title: "Lacquer and React" });
else
  await renderToFile(<App />, output, {
    ...options,
    time: Number(time),
    duration: 4,
    fps: 30,
    onFrame: ({ time, pointer }) => void pointer.push({ x: 40 + time * 220, y: 220, down: time > 1.6 && time < 1.8 }),
  });
