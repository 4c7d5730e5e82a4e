// The one place where the page's requests pass. Between actions it only notes which addresses the page writes to unasked.
import { fetchHolder } from "../../../runtime/watch/fetch";
import { type Wrapper, wrap } from "../../../runtime/watch/wrap";
import { noteUnasked } from "./habits";

const READING_METHODS = ["GET", "HEAD", "OPTIONS", "QUERY", "REPORT", "PROPFIND"];

/** A request as it leaves. None of this leaves the page. */
export interface Outgoing {
  method: string;
  url: URL;
  /** A `Request`, if that is what holds the body. */
  body: unknown;
  keepalive?: boolean;
  isOpaque?: boolean;
}

export interface Listener {
  /** Gives the promise that the page gets. `send` must be called once. */
  fetch(request: Outgoing, send: () => Promise<Response>): Promise<Response>;
  /** Called once the request has been sent. */
  xhr(request: Outgoing, sent: XMLHttpRequest): void;
}

let listener: Listener | undefined;
const opened = new WeakMap<XMLHttpRequest, Omit<Outgoing, "body">>();

export const hasWritingMethod = ({ method }: Outgoing): boolean => !READING_METHODS.includes(method);

function addressed(method: unknown, address: unknown): Omit<Outgoing, "body"> | undefined {
  const url = URL.parse(String(address), document.baseURI);
  return url ? { method: String(method).toUpperCase(), url } : undefined;
}

function outgoing(resource: unknown, init?: RequestInit): Outgoing | undefined {
  const given = resource instanceof Request ? resource : undefined;
  const where = addressed(init?.method ?? given?.method ?? "GET", given?.url ?? resource);
  return (
    where && {
      ...where,
      body: init?.body ?? given,
      keepalive: init?.keepalive ?? given?.keepalive,
      isOpaque: (init?.mode ?? given?.mode) === "no-cors",
    }
  );
}

export function tapRequests(signal: AbortSignal): void {
  const fetch: Wrapper = (call, args) => {
    const request = outgoing(args[0], args[1]);
    if (request && listener) return listener.fetch(request, () => call(...args));
    if (request && hasWritingMethod(request)) noteUnasked(request);
    return call(...args);
  };
  const open: Wrapper = (call, args, self) => {
    call(...args);
    const where = addressed(args[0], args[1]);
    if (where) opened.set(self, where);
  };
  const send: Wrapper = (call, args, self) => {
    const where = opened.get(self);
    call(...args);
    if (!where) return;
    const request = { ...where, body: args[0] };
    if (listener) listener.xhr(request, self);
    else if (hasWritingMethod(request)) noteUnasked(request);
  };
  wrap(fetchHolder(), "fetch", fetch, signal);
  wrap(XMLHttpRequest.prototype, "open", open, signal);
  wrap(XMLHttpRequest.prototype, "send", send, signal);
}

/** Hands every request to one listener, until a signal aborts. */
export function listenToRequests(next: Listener, signal: AbortSignal): void {
  listener = next;
  signal.addEventListener("abort", () => {
    if (listener === next) listener = undefined;
  });
}
