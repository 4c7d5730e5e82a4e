// biome-ignore lint/suspicious/noExplicitAny: the wrappers pass on whatever the platform's functions take.
type Native = (this: any, ...args: any[]) => any;

/** `call` runs the original with the given arguments. */
// biome-ignore lint/suspicious/noExplicitAny: as above.
export type Wrapper = (call: Native, args: any[], self: any) => unknown;

/** Wraps one of the platform's functions, until a signal aborts or else for good. */
export function wrap(owner: object, name: string, wrapper: Wrapper, signal?: AbortSignal): void {
  const original = Reflect.get(owner, name) as Native | undefined;
  if (!original) return;
  const proxy = new Proxy(original, {
    apply: (_, self, args) =>
      signal?.aborted
        ? original.apply(self, args)
        : wrapper((...passed) => original.apply(self, passed), args, self),
  });
  Reflect.set(owner, name, proxy);
  // If the page has wrapped it again meanwhile, ours stays beneath and only passes calls on.
  signal?.addEventListener("abort", () => {
    if (Reflect.get(owner, name) === proxy) Reflect.set(owner, name, original);
  });
}
