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

interface Mounted extends Node {
  __vue_app__?: { _context?: { provides?: Record<symbol, Instance> } };
  __vue__?: { $pling?: Instance };
  /** What ReactDOM.render leaves, from React 16 on. */
  _reactRootContainer?: { _internalRoot?: { current?: Fiber }; current?: Fiber } | null;
}

function* inVue3({ __vue_app__: app }: Mounted): Generator<Instance | undefined> {
  const provides = app?._context?.provides ?? {};
  for (const key of Object.getOwnPropertySymbols(provides))
    if (key.description === "pling") yield provides[key];
}

function rootFiber(node: Mounted): Fiber | undefined {
  const legacy = node._reactRootContainer;
  if (legacy) return (legacy._internalRoot ?? legacy).current;
  const key = Object.keys(node).find((name) => name.startsWith("__reactContainer$"));
  // The container keeps whichever of the root's two fibers came first.
  return key ? (Reflect.get(node, key) as Fiber | null)?.stateNode?.current : undefined;
}

function* inReact(node: Mounted): Generator<Instance | undefined> {
  const stack = [rootFiber(node)];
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

/** An app may be mounted on the document itself, or inside a shadow root. */
function* nodesIn(root: Document | ShadowRoot): Generator<Mounted> {
  yield root;
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* nodesIn(element.shadowRoot);
  }
}

/** Gives the usable registries in the document's order, or why there is none. `known` were checked before. */
export function findRegistries(known: PageRegistry[]): PageRegistry[] | "unreachable" | "unknownShape" {
  // Several apps may share one.
  const seen = new Set<unknown>();
  for (const node of nodesIn(document)) {
    for (const instance of [...inVue3(node), node.__vue__?.$pling, ...inReact(node)]) {
      if (instance) seen.add(registryOf(instance));
    }
  }
  const usable = [...seen].filter(
    (registry): registry is PageRegistry => known.includes(registry as PageRegistry) || isRegistry(registry),
  );
  if (usable.length > 0) return usable;
  return seen.size > 0 ? "unknownShape" : "unreachable";
}
