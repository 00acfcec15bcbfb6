// React's host configuration. It only edits the tree of elements; frames read that tree when they are due.

import { createContext, type ReactNode } from "react";
import createReconciler from "react-reconciler";
import { ConcurrentRoot, DiscreteEventPriority, NoEventPriority } from "react-reconciler/constants.js";

import { Element, Words } from "./element.js";
import type { AnyProps } from "./props.js";
import type { NodeType } from "./protocol.js";

type Child = Element | Words;

const ignore = () => undefined;
const no = () => false;
const nothing = () => null;
const insert = (parent: Element, child: Child, before?: Child) => {
  parent.insert(child, before);
};
const remove = (parent: Element, child: Child) => {
  parent.remove(child);
};
const setHidden = (hidden: boolean) => (child: Child) => {
  child.setHidden(hidden);
};
const hostContext = {};
let priority: number = NoEventPriority;

const reconciler = createReconciler({
  rendererPackageName: "@lacquer/react",
  rendererVersion: "0.1.0",
  extraDevToolsConfig: null,
  isPrimaryRenderer: true,
  supportsMutation: true,
  supportsPersistence: false,
  supportsHydration: false,
  supportsMicrotasks: true,

  createInstance: (type: NodeType, props: AnyProps) => new Element(type, props),
  createTextInstance: (text: string) => new Words(text),
  appendInitialChild: insert,
  appendChild: insert,
  appendChildToContainer: insert,
  insertBefore: insert,
  insertInContainerBefore: insert,
  removeChild: remove,
  removeChildFromContainer: remove,
  clearContainer: ignore,
  commitUpdate(element: Element, _type: NodeType, _before: AnyProps, props: AnyProps) {
    element.setProps(props);
  },
  commitTextUpdate(words: Words, _before: string, text: string) {
    words.setText(text);
  },
  hideInstance: setHidden(true),
  hideTextInstance: setHidden(true),
  unhideInstance: setHidden(false),
  unhideTextInstance: setHidden(false),
  getPublicInstance: (child: Child) => child,
  getRootHostContext: () => hostContext,
  getChildHostContext: () => hostContext,

  scheduleMicrotask: queueMicrotask,
  scheduleTimeout: setTimeout,
  cancelTimeout: clearTimeout,
  noTimeout: -1,
  setCurrentUpdatePriority: (next: number) => void (priority = next),
  getCurrentUpdatePriority: () => priority,
  // Every update is urgent, so that which frame shows it never depends on the scheduler's timing.
  resolveUpdatePriority: () => DiscreteEventPriority,
  bindToConsole: (_method: string, args: unknown[]) => console.log.bind(console, ...args),

  // What React offers and this renderer has no use for.
  NotPendingTransition: null,
  HostTransitionContext: createContext(null),
  finalizeInitialChildren: no,
  shouldSetTextContent: no,
  shouldAttemptEagerTransition: no,
  maySuspendCommit: no,
  maySuspendCommitOnUpdate: no,
  maySuspendCommitInSyncRender: no,
  preloadInstance: () => true,
  resolveEventTimeStamp: () => -1.1, // React's "no event".
  prepareForCommit: nothing,
  getInstanceFromNode: nothing,
  getInstanceFromScope: nothing,
  resolveEventType: nothing,
  startSuspendingCommit: nothing,
  waitForCommitToBeReady: nothing,
  getSuspendedCommitReason: nothing,
  resetAfterCommit: ignore,
  preparePortalMount: ignore,
  beforeActiveInstanceBlur: ignore,
  afterActiveInstanceBlur: ignore,
  prepareScopeUpdate: ignore,
  detachDeletedInstance: ignore,
  resetFormInstance: ignore,
  requestPostPaintCallback: ignore,
  trackSchedulerEvent: ignore,
  suspendInstance: ignore,
  suspendOnActiveViewTransition: ignore,
});

/** A React tree under `root`. */
export class ReactRoot {
  readonly #container: unknown;
  #failure?: { error: unknown };

  constructor(root: Element) {
    const fail = (error: unknown) => void (this.#failure ??= { error });
    this.#container = reconciler.createContainer(
      root,
      ConcurrentRoot,
      null,
      false,
      null,
      "",
      fail,
      console.error,
      console.error,
      ignore,
      null,
    );
  }

  render(content: ReactNode): void {
    this.act(() => reconciler.updateContainer(content, this.#container));
  }

  /** Runs `action`, and commits the updates that it and their effects make. Throws what no error boundary caught. */
  act(action: () => unknown): void {
    reconciler.flushSyncFromReconciler(action);
    while (reconciler.flushPassiveEffects()) reconciler.flushSyncWork();
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
  }
}
