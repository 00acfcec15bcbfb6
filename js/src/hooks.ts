import { useContext, useEffectEvent, useLayoutEffect } from "react";

import { ChannelContext, type Channel } from "./app.js";
import type { Frame } from "./protocol.js";

export function useChannel(): Channel {
  const channel = useContext(ChannelContext);
  if (!channel) throw new Error("this hook needs renderToWindow or renderToFile");
  return channel;
}

/** Calls `listener` before each frame. Its time is the one to animate by: in a file, the wall's clock means nothing. */
export function useFrame(listener: (frame: Frame) => void): void {
  const { frameListeners } = useChannel();
  const latest = useEffectEvent(listener);
  useLayoutEffect(() => {
    frameListeners.add(latest);
    return () => void frameListeners.delete(latest);
  }, [frameListeners]);
}

/** Gives a function that closes the window. */
export function useQuit(): () => void {
  const channel = useChannel();
  return () => void (channel.quit = true);
}
