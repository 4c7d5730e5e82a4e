import type { Problem } from "../../protocol";
import { type Method, type Params, Peer, type Result } from "./peer";
import { HOST_LOST, PANEL_PORT } from "./ports";

export { ProblemError, problemOf } from "./problem";

/** A lost host is told to the listeners and to each call that was under way. Whichever comes last, it reads the same. */
export const HOST_STOPPED: Problem = {
  code: "host_exited",
  message: "The Plingside host stopped.",
  hint: "Reconnect, or send your message again, to restart it. If it keeps stopping, run `plingside install` again.",
};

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
      opened.close(HOST_STOPPED);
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
