// A visitor's socket, with no browser.
import WebSocket from "ws";
import { Peer } from "../../extension/common/peer";
import { SOCKET_PROTOCOL } from "../../protocol/constants.gen";

/** `serve` adds the page's handlers. It resolves once the gateway is ready, and rejects if the socket closes first. */
export async function connectVisitor(url, origin, token, serve = (_peer) => {}) {
  const socket = new WebSocket(
    `${url.replace("http", "ws")}/socket`,
    [SOCKET_PROTOCOL, "tab.1", `token.${token}`],
    // A mask of zeros spares this process a pass over each message, and the gateway nothing.
    { origin, generateMask: (mask) => mask.fill(0) },
  );
  const peer = new Peer(
    (message) => socket.send(JSON.stringify(message)),
    () => {},
  );
  const closed = new Promise((resolve) => socket.on("close", resolve)).then(() =>
    peer.close({ code: "closed", message: "The socket closed." }),
  );
  socket.on("error", () => {}).on("message", (text) => peer.receive(JSON.parse(text)));
  serve(peer);
  const ready = new Promise((resolve) => peer.handle("gateway/ready", resolve));
  if (!(await Promise.race([ready, closed]))) throw new Error("The gateway did not admit the visitor.");
  return { peer, socket, closed, close: () => socket.terminate() };
}
