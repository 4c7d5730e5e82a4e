// The routes from the DOM to upstream's instance. Only its `registry` is read: its `agent` may hold the site's key.
import { isRegistry, type PageRegistry } from "./interface";

interface Instance {
  registry?: unknown;
}

interface Fiber {
  child: Fiber | null;
  sibling: Fiber | null;
  memoizedProps?: { pling?: Instance; value?: Instance } | null;
  stateNode?: { current?: Fiber };
}

interface Mounted extends Element {
  __vue_app__?: { _context?: { provides?: Record<symbol, Instance> } };
  __vue__?: { $pling?: Instance };
}

function* inVue3({ __vue_app__: app }: Mounted): Generator<Instance | undefined> {
  const provides = app?._context?.provides ?? {};
  for (const key of Object.getOwnPropertySymbols(provides))
    if (key.description === "pling") yield provides[key];
}

function* inReact(element: Element): Generator<Instance | undefined> {
  const key = Object.keys(element).find((name) => name.startsWith("__reactContainer$"));
  // The container keeps whichever of the root's two fibers came first.
  const stack = [key ? (Reflect.get(element, key) as Fiber | null)?.stateNode?.current : undefined];
  while (stack.length > 0) {
    const fiber = stack.pop();
    if (!fiber) continue;
    const { pling, value } = fiber.memoizedProps ?? {};
    yield pling;
    if (registryOf(value)) yield value;
    stack.push(fiber.sibling ?? undefined, fiber.child ?? undefined);
  }
}

/** Any prop may be looked at on the way, and one such as another origin's window throws. */
function registryOf(instance: Instance | undefined): unknown {
  try {
    return instance?.registry;
  } catch {
    return undefined;
  }
}

/** Gives the first usable registry in the document, or why there is none. `known` has been checked before. */
export function findRegistry(known?: PageRegistry): PageRegistry | "unreachable" | "unknownShape" {
  let sawInstance = false;
  for (const element of document.querySelectorAll<Mounted>("*")) {
    for (const instances of [inVue3(element), [element.__vue__?.$pling], inReact(element)]) {
      for (const instance of instances) {
        if (!instance) continue;
        const registry = registryOf(instance);
        if (known && registry === known) return known;
        if (isRegistry(registry)) return registry;
        sawInstance = true;
      }
    }
  }
  return sawInstance ? "unknownShape" : "unreachable";
}
