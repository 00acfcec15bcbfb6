export { interpolate, interpolateColor, useSharedValue, withSpring, withTiming } from "./animated.js";
export type { Animatable, SharedValue } from "./animated.js";
export { useFrame, useQuit } from "./hooks.js";
export type * from "./props.js";
export type { Frame, PointerState, Size, Timing, Warning } from "./protocol.js";
export * from "./render.js";
