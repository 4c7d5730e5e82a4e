import { isObject, readDetail, SURFACE } from "../protocol/index.ts";

/** Anything that answers `pling.surface/0.1` envelopes, such as upstream Pling's Surface. */
export interface BridgedSurface {
  // biome-ignore lint/suspicious/noExplicitAny: each library has its own type for an envelope.
  handle(envelope: any): unknown;
}

/**
 * Announces a surface that is not ours on the page binding, and gives the undo. The surface keeps its
 * allow-list and asks the person itself, so a client's approval is never passed on.
 */
export function bridge(surface: BridgedSurface, { app }: { app?: string } = {}): () => void {
  if (typeof document === "undefined") return () => {};
  const instance = Math.random().toString(36).slice(2);
  const undone = new AbortController();
  let invokes: Promise<unknown> = Promise.resolve();

  const send = (name: string, detail: object) =>
    document.dispatchEvent(
      new CustomEvent(`pling:${name}`, { detail: JSON.stringify({ instance, ...detail }) }),
    );
  const announce = () => send("announce", { protocol: SURFACE, app, confirms: "page" });

  async function answer(request: Record<string, unknown>, expiresAt: unknown): Promise<void> {
    const envelope = { protocol: SURFACE, id: request.id };
    try {
      const isLate = undone.signal.aborted || (typeof expiresAt === "number" && Date.now() > expiresAt);
      const error = { code: "PERMISSION_DENIED", message: "The request expired before the action started." };
      const response = isLate ? { ...envelope, ok: true, result: { error } } : await surface.handle(request);
      send("response", { response });
    } catch (thrown) {
      // The cause stays in the page's console: the surface has not cleared it of sensitive values.
      reportError(thrown);
      const error = { code: "INTERNAL_ERROR", message: "The page's surface threw an error." };
      send("response", { response: { ...envelope, ok: false, error } });
    }
  }

  function hear(event: Event): void {
    const { instance: wanted = instance, request, expiresAt } = readDetail(event) ?? {};
    if (wanted !== instance || !isObject(request)) return;
    // Invokes wait here and not in the surface, which would start them however late.
    if (request.method === "invoke") invokes = invokes.then(() => answer(request, expiresAt));
    else void answer(request, undefined);
  }

  document.addEventListener("pling:request", hear, { signal: undone.signal });
  document.addEventListener("pling:discover", announce, { signal: undone.signal });
  announce();
  return () => {
    undone.abort();
    send("withdraw", {});
  };
}
