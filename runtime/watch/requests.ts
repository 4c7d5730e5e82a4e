import { fetchHolder } from "./fetch.ts";
import type { Tracer } from "./tracer.ts";
import { type Wrapper, wrap } from "./wrap.ts";

const BODY_READERS = ["json", "text", "blob", "arrayBuffer", "formData", "bytes"];

/** Follows the requests that an action starts, and the reading of their answers. */
export function followRequests(tracer: Tracer): void {
  const followPromise: Wrapper = (call, args) => {
    const lineage = tracer.claim();
    const promise = call(...args);
    return lineage && promise instanceof Promise ? tracer.follow(promise, lineage) : promise;
  };
  const followSending: Wrapper = (call, args, request: XMLHttpRequest) => {
    const lineage = tracer.claim();
    call(...args);
    // A synchronous request is over already.
    if (!lineage || request.readyState === request.DONE) return;
    tracer.adopt(request, lineage);
    tracer.start(request);
    request.addEventListener("loadend", () => tracer.finish(request, lineage), { once: true });
  };
  for (const owner of [fetchHolder(), window]) wrap(owner, "fetch", followPromise, tracer.signal);
  for (const name of BODY_READERS) wrap(Response.prototype, name, followPromise, tracer.signal);
  wrap(XMLHttpRequest.prototype, "send", followSending, tracer.signal);
}
