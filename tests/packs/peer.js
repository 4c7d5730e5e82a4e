// What a request costs with Playwright MCP: its tools, and one snapshot of the same page.
import { tokens } from "../bench/measure";
import { connectPeer, PEERS } from "../bench/peers";

export async function peerTokens(urls, cookies) {
  const [peer] = PEERS;
  const { call, tools, close } = await connectPeer(peer);
  try {
    await call("browser_navigate", { url: new URL("/favicon.ico/none", urls[0]).href }).catch(() => {});
    for (const { name, value } of cookies)
      await call("browser_evaluate", {
        function: `() => { document.cookie = ${JSON.stringify(`${name}=${value}; path=/`)} }`,
      });
    const counts = [];
    for (const url of urls) {
      const seen = await peer.look(call, url);
      if (/textbox "Password/.test(seen) && !/usermanager/.test(url))
        throw new Error(`The peer is not signed in at ${url}.`);
      counts.push(tokens(JSON.stringify(tools)).length + tokens(seen).length);
    }
    return counts;
  } finally {
    await close();
  }
}
