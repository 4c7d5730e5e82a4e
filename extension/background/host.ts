// The native-messaging connection: started on demand, and again after the host has died.
import { type Problem, VERSION } from "../../protocol";
import { phrase, spell } from "../../protocol/phrase";
import { HOST_STOPPED, known, ProblemError } from "../../protocol/problem";
import { whyClosed } from "../common/browsers";
import { Peer } from "../common/peer";

const HOST_NAME = "plingside.host";

/** The browser refuses frames over 1 MiB from a host, so a longer message arrives as parts of its JSON. */
interface Part {
  part: string;
  last: boolean;
}

/** The browser tells these cases apart by its message alone. */
function explain(cause = ""): Problem {
  if (/not found|no such native application/i.test(cause)) {
    return {
      code: "host_missing",
      message: "The Plingside host is not installed for this browser.",
      hint: "Run `plingside install` in a terminal, then send your message again.",
    };
  }
  if (/forbidden|disabled by the system administrator/i.test(cause)) {
    return {
      code: "host_forbidden",
      message: "The browser does not let this extension start the Plingside host.",
      hint: "Run `plingside doctor` to see why, or ask your administrator to allow the host plingside.host.",
    };
  }
  return HOST_STOPPED;
}

const UPDATE_EXTENSION = "Update the extension: run `plingside install`, then reload it.";

/** A newer host may ask for what this release cannot do. */
function refuseUnknown(method: string): never {
  const cause = phrase(
    'This extension ({0}) has no method "{1}".',
    chrome.runtime.getManifest().version,
    method,
  );
  throw new ProblemError({
    code: "extension_outdated",
    message: spell(cause),
    phrase: cause,
    hint: UPDATE_EXTENSION,
  });
}

export class Host {
  private connection?: Promise<Peer>;
  private port?: chrome.runtime.Port;

  /** `serve` adds the handlers of a new connection; `onLost` follows one that had worked. */
  constructor(
    private readonly serve: (peer: Peer) => void,
    private readonly onLost: () => void,
  ) {}

  /** The connection, if the host is running or starting. */
  current(): Promise<Peer> | undefined {
    return this.connection;
  }

  start(): Promise<Peer> {
    this.connection ??= this.open();
    return this.connection;
  }

  /** Ends the host, so that the next call starts another. */
  letGo(): void {
    this.port?.disconnect();
    this.connection = undefined;
  }

  private async open(): Promise<Peer> {
    const port = chrome.runtime.connectNative(HOST_NAME);
    this.port = port;
    const peer = new Peer((message) => port.postMessage(message), refuseUnknown);
    let greeted = false;
    let parts = "";
    port.onMessage.addListener((message: Partial<Part>) => {
      if (message.part === undefined) return peer.receive(message);
      parts += message.part;
      if (!message.last) return;
      peer.receive(JSON.parse(parts));
      parts = "";
    });
    port.onDisconnect.addListener(() => {
      peer.close(explain(whyClosed(port)));
      if (!greeted) return;
      this.connection = undefined;
      this.onLost();
    });
    try {
      await greet(peer);
    } catch (error) {
      this.letGo();
      throw error;
    }
    greeted = true;
    this.serve(peer);
    return peer;
  }
}

async function greet(peer: Peer): Promise<void> {
  const release = chrome.runtime.getManifest().version;
  const host = await peer.call("host/hello", { version: VERSION, release });
  if (host.version === VERSION) return;
  const cause = phrase("The extension ({0}) and the host ({1}) do not work together.", release, host.release);
  const hint =
    host.version < VERSION ? "Update the plingside program, then run `plingside install`." : UPDATE_EXTENSION;
  throw new ProblemError({ ...known("host_version", spell(cause), hint), phrase: cause });
}
