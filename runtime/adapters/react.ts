"use client";

import {
  createContext,
  createElement,
  type ReactElement,
  type ReactNode,
  useCallback,
  useContext,
  useEffect,
  useInsertionEffect,
  useLayoutEffect,
  useMemo,
  useRef,
} from "react";
import type {
  CollectionOptions,
  ElementSource,
  FeedbackSource,
  FunctionTool,
  Pling,
  PlingOptions,
  RecordSource,
  Scope,
  Tool,
  Undo,
} from "../types.ts";
import { type Maybe, runtimeFor, unheardRuntime } from "./shared.ts";

export { createPling, sensitive } from "../index.ts";
export type * from "../types.ts";

const Context = createContext<Pling | undefined>(undefined);

export interface PlingProviderProps extends PlingOptions {
  /** A runtime to share, in place of one of the provider's own. */
  pling?: Pling;
  children?: ReactNode;
}

export function PlingProvider({ pling: given, children, ...options }: PlingProviderProps): ReactElement {
  const { app, surface } = options;
  const pling = useMemo(() => given ?? runtimeFor({ app, surface }), [given, app, surface]);
  // Before any child's effect declares anything. A prop that has gone is unset again.
  useInsertionEffect(() => {
    pling.configure(given ? options : { ...UNSET, ...options });
  });
  return createElement(Context.Provider, { value: pling }, children);
}

const UNSET: PlingOptions = {
  expose: undefined,
  confirm: undefined,
  page: undefined,
  messages: undefined,
  settleTimeout: undefined,
};

const NO_PROVIDER = "Pling's hooks need a <PlingProvider> above them.";

export function usePling(): Pling {
  const pling = useContext(Context);
  if (!pling) throw new Error(NO_PROVIDER);
  return pling;
}

function useDeclaring(): Pling {
  return useContext(Context) ?? unheardRuntime(NO_PROVIDER);
}

/** Gives the function that makes or takes back a declaration, which always has the last committed value. */
function useDeclaration<T>(value: Maybe<T>): (declare?: (value: T) => Undo<T>) => void {
  const latest = useRef(value);
  const undo = useRef<Undo<T>>(undefined);
  // This kind of effect runs before refs are attached, and draws no warning on a server.
  useInsertionEffect(() => {
    latest.current = value;
    if (value) undo.current?.update(value);
  });
  const isDeclared = Boolean(value);
  return useCallback(
    (declare) => {
      undo.current?.();
      undo.current = isDeclared && latest.current ? declare?.(latest.current) : undefined;
    },
    [isDeclared],
  );
}

export type ElementRef = (element: ElementSource) => void;

function useOnElement<T>(
  value: Maybe<T>,
  declare: (element: ElementSource, value: T) => Undo<T>,
): ElementRef {
  const set = useDeclaration(value);
  return useCallback(
    (element) => set(element ? (latest) => declare(element, latest) : undefined),
    [set, declare],
  );
}

// In the commit that attaches refs, so that no snapshot shows half of a render. React 18 warns of it on a server.
const useCommitEffect = typeof document === "undefined" ? useEffect : useLayoutEffect;

function useWhileMounted<T>(value: Maybe<T>, declare: (value: T) => Undo<T>): void {
  const set = useDeclaration(value);
  useCommitEffect(() => {
    set(declare);
    return () => set();
  }, [set, declare]);
}

/** Gives the ref for a control: `<button ref={useTool("Save the form")}>`. */
export const useTool = (tool: Maybe<Tool>): ElementRef => useOnElement(tool, useDeclaring().tool);

/** Gives the ref for a row. */
export const useRecord = (record: Maybe<RecordSource>): ElementRef =>
  useOnElement(record, useDeclaring().record);

/** Gives the ref for a region. */
export const useScope = (scope: Maybe<Scope>): ElementRef => useOnElement(scope, useDeclaring().scope);

/** Declares a function tool for as long as the component is mounted. */
export function useAgentTool(tool: Maybe<FunctionTool>): void {
  useWhileMounted(tool, useDeclaring().action);
}

/** Declares a list whose rows need not be rendered, for as long as the component is mounted. */
export function useCollection<Row extends object>(collection: Maybe<CollectionOptions<Row>>): void {
  useWhileMounted(collection, useDeclaring().collection);
}

/** Declares read-only context: a value, or a function that gives it. */
export function useAgentState(key: string, source: unknown): void {
  const pling = useDeclaring();
  const declare = useCallback((read: unknown) => pling.state(key, read), [pling, key]);
  useWhileMounted<unknown>(typeof source === "function" ? source : () => source, declare);
}

/** Declares what the page is telling the person: a message, an item, or a list of them. */
export function useAgentFeedback(feedback: ReturnType<FeedbackSource>): void {
  useWhileMounted(() => feedback, useDeclaring().feedback);
}
