import {
  type ComponentPublicInstance,
  type Directive,
  type DirectiveBinding,
  type InjectionKey,
  inject,
  type MaybeRefOrGetter,
  type ObjectDirective,
  onActivated,
  onDeactivated,
  onMounted,
  onUnmounted,
  type Plugin,
  toValue,
  watch,
} from "vue";
import type {
  CollectionOptions,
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

export * from "../index.ts";

declare module "vue" {
  interface GlobalDirectives {
    vTool: Directive<Element, Maybe<Tool>>;
    vRecord: Directive<Element, Maybe<RecordSource>>;
    vScope: Directive<Element, Maybe<Scope>>;
  }
}

const PLING: InjectionKey<Pling> = Symbol("plingside");

function directive<T>(declare: (element: Element, value: T) => Undo<T>): ObjectDirective<Element, Maybe<T>> {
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

declare const __VUE_OPTIONS_API__: boolean | undefined;

/** Vue drops a directive on a component that has several roots, as those with a popup do. This runs it instead. */
function forSeveralRoots(ours: unknown[]) {
  const relay = (hook: "mounted" | "updated" | "beforeUnmount") =>
    function (this: ComponentPublicInstance) {
      const { vnode, subTree } = this.$;
      if (!vnode.dirs || typeof subTree.type !== "symbol" || this.$el instanceof Comment) return;
      for (const binding of vnode.dirs.filter(({ dir }) => ours.includes(dir)))
        (binding.dir[hook] as (root: unknown, binding: DirectiveBinding) => void)(this.$el, binding);
    };
  return { mounted: relay("mounted"), updated: relay("updated"), beforeUnmount: relay("beforeUnmount") };
}

/** Adds `v-tool`, `v-record` and `v-scope`. It takes a runtime's options, or `{pling}` to share a runtime. */
export const plingPlugin: Plugin<[options?: PlingOptions & { pling?: Pling }]> = {
  install(app, { pling: given, ...options } = {}) {
    const pling = given ?? runtimeFor(options);
    pling.configure(options);
    app.provide(PLING, pling);
    const directives = {
      tool: directive(pling.tool),
      record: directive(pling.record),
      scope: directive(pling.scope),
    };
    for (const [name, hooks] of Object.entries(directives)) app.directive(name, hooks as Directive);
    if (typeof __VUE_OPTIONS_API__ === "undefined" || __VUE_OPTIONS_API__)
      app.mixin(forSeveralRoots(Object.values(directives)));
  },
};

const NOT_INSTALLED = "Pling is not installed in this app. Call app.use(plingPlugin) first.";

const useDeclaring = (): Pling => inject(PLING, undefined) ?? unheardRuntime(NOT_INSTALLED);

export function usePling(): Pling {
  const pling = inject(PLING, undefined);
  if (!pling) throw new Error(NOT_INSTALLED);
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
  useDeclaration(() => toValue(tool), useDeclaring().action);
}

/** Declares a list whose rows need not be rendered, for as long as the component is shown. */
export function useCollection<Row extends object>(
  collection: MaybeRefOrGetter<Maybe<CollectionOptions<Row>>>,
): void {
  useDeclaration(() => toValue(collection), useDeclaring().collection);
}

/** Declares read-only context: a ref, a getter or a value. */
export function useAgentState(key: string, source: MaybeRefOrGetter<unknown>): void {
  const pling = useDeclaring();
  const read = () => toValue(source);
  useDeclaration<unknown>(
    () => read,
    (value) => pling.state(key, value),
  );
}

/** Declares what the page is telling the person: a message, an item, or a list of them. */
export function useAgentFeedback(source: MaybeRefOrGetter<ReturnType<FeedbackSource>>): void {
  const read = () => toValue(source);
  useDeclaration(() => read, useDeclaring().feedback);
}
