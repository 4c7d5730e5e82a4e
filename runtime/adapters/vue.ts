import {
  type Directive,
  type InjectionKey,
  inject,
  type MaybeRefOrGetter,
  onActivated,
  onDeactivated,
  onMounted,
  onUnmounted,
  type Plugin,
  toValue,
  watch,
} from "vue";
import type {
  FeedbackSource,
  FunctionTool,
  Pling,
  PlingOptions,
  RecordSource,
  Scope,
  Tool,
  Undo,
} from "../types.ts";
import { type Maybe, runtimeFor } from "./shared.ts";

export * from "../index.ts";

declare module "vue" {
  interface GlobalDirectives {
    vTool: Directive<Element, Maybe<Tool>>;
    vRecord: Directive<Element, Maybe<RecordSource>>;
    vScope: Directive<Element, Maybe<Scope>>;
  }
}

const PLING: InjectionKey<Pling> = Symbol("plingside");

function directive<T>(declare: (element: Element, value: T) => Undo<T>): Directive<Element, Maybe<T>> {
  const undos = new WeakMap<Element, Undo<T>>();
  const apply = (element: Element, value: Maybe<T>) => {
    const undo = undos.get(element);
    if (!value) {
      undo?.();
      undos.delete(element);
    } else if (undo) undo.update(value);
    else undos.set(element, declare(element, value));
  };
  return {
    mounted: (element, { value }) => apply(element, value),
    updated: (element, { value }) => apply(element, value),
    // Before, so that a row which is still fading out is already gone.
    beforeUnmount: (element) => apply(element, undefined),
  };
}

/** Adds `v-tool`, `v-record` and `v-scope`. It takes a runtime's options, or `{pling}` to share a runtime. */
export const plingPlugin: Plugin<[options?: PlingOptions & { pling?: Pling }]> = {
  install(app, { pling: given, ...options } = {}) {
    const pling = given ?? runtimeFor(options);
    pling.configure(options);
    app.provide(PLING, pling);
    app.directive("tool", directive(pling.tool));
    app.directive("record", directive(pling.record));
    app.directive("scope", directive(pling.scope));
  },
};

export function usePling(): Pling {
  const pling = inject(PLING, undefined);
  if (!pling) throw new Error("Pling is not installed in this app. Call app.use(plingPlugin) first.");
  return pling;
}

/** Keeps a declaration while its component is on the page, which under KeepAlive is not its whole life. */
function useDeclaration<T>(source: () => Maybe<T>, declare: (value: T) => Undo<T>): void {
  let isShown = false;
  let undo: Undo<T> | undefined;
  const apply = (shown: boolean) => {
    isShown = shown;
    const value = shown && source();
    if (!value) {
      undo?.();
      undo = undefined;
    } else if (undo) undo.update(value);
    else undo = declare(value);
  };
  for (const hook of [onMounted, onActivated]) hook(() => apply(true));
  for (const hook of [onUnmounted, onDeactivated]) hook(() => apply(false));
  watch(source, () => apply(isShown), { deep: 1 });
}

/** Declares a function tool for as long as the component is shown. */
export function useAgentTool(tool: MaybeRefOrGetter<Maybe<FunctionTool>>): void {
  useDeclaration(() => toValue(tool), usePling().action);
}

/** Declares read-only context: a ref, a getter or a value. */
export function useAgentState(key: string, source: MaybeRefOrGetter<unknown>): void {
  const pling = usePling();
  const read = () => toValue(source);
  useDeclaration<unknown>(
    () => read,
    (value) => pling.state(key, value),
  );
}

/** Declares what the page is telling the person: a message, an item, or a list of them. */
export function useAgentFeedback(source: MaybeRefOrGetter<ReturnType<FeedbackSource>>): void {
  const read = () => toValue(source);
  useDeclaration(() => read, usePling().feedback);
}
