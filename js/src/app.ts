import { createContext, createElement, type ReactNode } from "react";

import { Element } from "./element.js";
import { Measurer } from "./measure.js";
import { Pointer } from "./pointer.js";
import type { Frame, Host, NodeChange, SharedChange } from "./protocol.js";
import { ReactRoot } from "./reconciler.js";

/** What hooks reach of the app that they run in. */
export class Channel {
  /** For the next frame. */
  readonly shared: SharedChange[] = [];
  readonly frameListeners = new Set<(frame: Frame) => void>();
  quit = false;
}
export const ChannelContext = createContext<Channel | undefined>(undefined);

/** Runs first in each frame. It may add to `frame.pointer`, to script the mouse. */
export type FrameHook = (frame: Frame) => void | Promise<void>;

/** Shows `content` on `host`, until the host has no more frames. */
export async function run(content: ReactNode, host: Host, onFrame?: FrameHook): Promise<void> {
  const root = new Element("node", {}, true);
  const react = new ReactRoot(root);
  const channel = new Channel();
  const pointer = new Pointer(root, host);
  const measurer = new Measurer();
  try {
    react.render(createElement(ChannelContext, { value: channel }, content));
    for (let frame = await host.nextFrame(); frame; frame = await host.nextFrame()) {
      await onFrame?.(frame);
      for (const state of frame.pointer) await pointer.move(state);
      if (frame.pointer.length === 0) await pointer.move();
      const now = frame;
      react.act(() => {
        for (const listener of [...channel.frameListeners]) listener(now);
      });

      // React may commit during any wait, so the changes are collected straight after a layout that needed none.
      for (;;) {
        root.prepare(measurer);
        root.layout.calculateLayout(...frame.size);
        if (measurer.settled) break;
        await measurer.fetch(host);
      }
      measurer.trim();
      const changes: NodeChange[] = [];
      root.collect(changes);
      host.update({ changes: [...channel.shared.splice(0), ...changes], ...(channel.quit && { quit: true }) });
    }
  } finally {
    react.render(null);
  }
}
