// On its way to a request, a library may wait for the browser: for a cookie, a token's signature or a stored
// session. The answer comes in a task of its own, where the action would be lost sight of.
import type { Acting } from "../../../runtime/watch/witness";
import { type Wrapper, wrap } from "../../../runtime/watch/wrap";

/** The methods that answer later, by their interface. */
const DETOURS = {
  CookieStore: "get getAll set delete",
  SubtleCrypto: "digest sign verify encrypt decrypt importKey exportKey deriveKey deriveBits generateKey",
  Blob: "text arrayBuffer bytes",
  Request: "json text arrayBuffer blob formData",
  CacheStorage: "open match",
  Cache: "match put",
  LockManager: "request",
  Scheduler: "postTask yield",
  IDBFactory: "open",
  IDBObjectStore: "get getAll put add delete",
};

/** The action that is being followed, if any. */
let acting: Acting | undefined;

const follow: Wrapper = (call, args) => {
  const answer = call(...args);
  if (!acting?.isOwn()) return answer;
  if (answer instanceof Promise) return acting.follow(answer);
  const ended = new Promise((resolve) => {
    for (const end of ["success", "error"]) (answer as IDBRequest).addEventListener?.(end, resolve);
  });
  void acting.follow(ended);
  return answer;
};

/** Wraps them until a signal aborts. Gives the way to name the action whose detours are followed. */
export function tapDetours(signal: AbortSignal): (next: Acting) => void {
  for (const [name, methods] of Object.entries(DETOURS)) {
    const prototype: object | undefined = Reflect.get(window, name)?.prototype;
    if (prototype) for (const method of methods.split(" ")) wrap(prototype, method, follow, signal);
  }
  return (next) => {
    acting = next;
    next.signal.addEventListener("abort", () => {
      if (acting === next) acting = undefined;
    });
  };
}
