// The compiler runs these: each marked line must be a type error, and no other may be.

import { interpolateColor, type SharedValue, type Style } from "@lacquer/react";

declare const shared: SharedValue;

export const right = (): Style[] => [
  { filter: { name: "blur", params: { radius: "4px" } }, backdropFilter: [{ name: "sepia" }] },
  { filter: { name: "scanlines", params: { spacing: { animated: shared, seed: 3 } } } },
  { filter: { name: "outline", params: { color: { animated: interpolateColor(shared, [0, 1], ["red", "blue"]) } } } },
  { filter: "blur(2px) sepia(1)", morphFilter: { key: 1, name: "pixelize", params: { squaresMin: [4, 4] } } },
];

export const wrong = (): Style[] => [
  // @ts-expect-error A morph is not a filter.
  { filter: { name: "crossfade" } },
  // @ts-expect-error Nor is it a backdrop filter.
  { backdropFilter: [{ name: "linearWipe" }] },
  // @ts-expect-error A filter is not a morph.
  { morphFilter: { key: 1, name: "blur" } },
  // @ts-expect-error Nor is a filter of one's own.
  { morphFilter: { key: 1, name: "scanlines" } },
  // @ts-expect-error A morph needs a key.
  { morphFilter: { name: "crossfade" } },
  // @ts-expect-error There is no such filter.
  { filter: { name: "blurr" } },
  // @ts-expect-error A bare name is not CSS.
  { filter: "blur" },
  // @ts-expect-error That parameter is another filter's.
  { filter: { name: "blur", params: { amount: 1 } } },
  // @ts-expect-error The parameter is a number.
  { filter: { name: "scanlines", params: { strength: "high" } } },
  // @ts-expect-error The vector has two numbers.
  { morphFilter: { key: 1, name: "pixelize", params: { squaresMin: [4] } } },
  // @ts-expect-error A colour cannot follow a bare number.
  { filter: { name: "outline", params: { color: { animated: shared } } } },
];

export const elements = () => [
  // @ts-expect-error The DOM's elements are not here.
  <div />,
  // @ts-expect-error Only text has a font.
  <node style={{ fontSize: 1 }} />,
  // @ts-expect-error An image needs a source.
  <image />,
];
