import type { ReactNode } from "react";

import { run, type FrameHook } from "./app.js";
import { HostProcess } from "./process.js";
import type { Size, Warning } from "./protocol.js";

export interface Options {
  /** In logical pixels. By default 1280 by 720. */
  size?: Size;
  /** Paths of WGSL filters and morphs, which styles then name by their file names. */
  filters?: readonly string[];
  /** Paths of font files, by the name that `fontFamily` gives them. */
  fonts?: Record<string, string>;
  /** The space in which layers are blended. By default sRGB, as in a browser. */
  blend?: "srgb" | "linear";
  /** The path of the `lacquer` command. By default the variable LACQUER, or else the one on PATH. */
  command?: string;
  onFrame?: FrameHook;
  /** By default, warnings are printed. */
  onWarning?: (warning: Warning) => void;
}

export interface WindowOptions extends Options {
  title?: string;
}

export interface FileOptions extends Options {
  /** Physical pixels to a logical one. */
  scale?: number;
  /** Seconds to play before the picture, or before the video's first frame. */
  time?: number;
  /** Of a video, in seconds. By default 3. */
  duration?: number;
  fps?: number;
}

function printWarning({ kind, message }: Warning): void {
  console.warn(`lacquer: warning: ${kind}: ${message}`);
}

async function launch(content: ReactNode, args: string[], options: Options): Promise<void> {
  const { command = process.env.LACQUER ?? "lacquer", onFrame, onWarning = printWarning, ...header } = options;
  const document = { version: 1, ...header, root: { id: "root" } };
  const host = new HostProcess(command, args, document, onWarning);
  try {
    await run(content, host, onFrame);
  } finally {
    await host.close();
  }
}

/** Resolves when the window is closed. */
export function renderToWindow(content: ReactNode, options: WindowOptions = {}): Promise<void> {
  return launch(content, ["show", "-"], options);
}

/** Writes an image or a video, whichever the extension names. Frames come at an even rate, however long each takes. */
export function renderToFile(content: ReactNode, path: string, options: FileOptions = {}): Promise<void> {
  const { time = 0, fps = 60, ...rest } = options;
  return launch(content, ["render", "-", `--output=${path}`, `--time=${time}`, `--fps=${fps}`], rest);
}
