import { type Method, type Params, Peer, type Result } from "./peer";
import { HOST_LOST, PANEL_PORT } from "./ports";

export { ProblemError, problemOf } from "./problem";

export type Notification =
  | "conversation/entry"
  | "local/progress"
  | "browser/pages"
  | "browser/sightings"
  | "sharing/changed"
  | "policy/changed";

/** An extension page's way to the host. The host starts at the first call, and again after it has died. */
export interface Client {
  /** Rejects with a ProblemError. */
  call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>>;
  on<M extends Notification>(method: M, listener: (params: Params<M>) => void): () => void;
  /** Fires when a host that this client was using has died, alone or with the worker. */
  onLost(listener: () => void): () => void;
}

export function connect(): Client {
  const events = new EventTarget();
  const emit = (type: string, detail?: unknown): void =>
    void events.dispatchEvent(new CustomEvent(type, { detail }));
  let usingHost = false;
  let peer = open();

  function lose(): void {
    if (usingHost) emit(HOST_LOST);
    usingHost = false;
  }

  function open(): Peer {
    const port = chrome.runtime.connect({ name: PANEL_PORT });
    const opened = new Peer((message) => port.postMessage(message), emit);
    port.onMessage.addListener((message) => (message === HOST_LOST ? lose() : opened.receive(message)));
    port.onDisconnect.addListener(() => {
      opened.close({
        code: "host_exited",
        message: "The extension restarted, and the host with it.",
        hint: "Send your message again.",
      });
      peer = open();
      lose();
    });
    return opened;
  }

  function listen<Detail>(type: string, listener: (detail: Detail) => void): () => void {
    const relay = (event: Event): void => listener((event as CustomEvent<Detail>).detail);
    events.addEventListener(type, relay);
    return () => events.removeEventListener(type, relay);
  }

  return {
    async call(method, params) {
      const result = await peer.call(method, params);
      usingHost = true;
      return result;
    },
    on: listen,
    onLost: (listener) => listen(HOST_LOST, listener),
  };
}
