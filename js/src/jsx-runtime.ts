// With `"jsxImportSource": "@lacquer/react"`, TSX has these elements in place of the DOM's.

import type { JSX as React, Key } from "react";

import type { ImageProps, NodeProps, TextProps } from "./props.js";

export { Fragment, jsx, jsxs } from "react/jsx-runtime";

// eslint-disable-next-line @typescript-eslint/no-namespace -- TypeScript looks for this namespace.
export declare namespace JSX {
  type Element = React.Element;
  type ElementType = React.ElementType;
  type ElementChildrenAttribute = React.ElementChildrenAttribute;
  interface IntrinsicAttributes {
    key?: Key;
  }
  interface IntrinsicElements {
    node: NodeProps & IntrinsicAttributes;
    text: TextProps & IntrinsicAttributes;
    image: ImageProps & IntrinsicAttributes;
  }
}
