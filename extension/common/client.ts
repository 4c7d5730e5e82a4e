import type { Client } from "../../protocol/client";
import { HOST_STOPPED } from "../../protocol/problem";
import { Peer } from "./peer";
import { HOST_LOST, PANEL_PORT } from "./ports";

/** An extension page's way to the host, through the worker. The host starts at the first call. */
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
