// Loopback servers for the pages under test.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { startProgram } from "./program";

export async function serve(listener: RequestListener, port = 0) {
  const server = createServer(listener).listen(port, "127.0.0.1");
  await once(server, "listening");
  const close = async () => {
    server.close().closeAllConnections();
  };
  const address = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${address.port}`, port: address.port, close };
}

/** Serves HTML (or a handler) by path, and the built runtime at /pling.js. */
export function servePages(pages: Record<string, string | RequestListener>) {
  return serve((request, response) => {
    const path = new URL(request.url ?? "", "http://site").pathname;
    const page = pages[path];
    if (typeof page === "function") return page(request, response);
    if (path === "/pling.js") {
      return response.setHeader("content-type", "text/javascript").end(readFileSync("dist/pling.js"));
    }
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    return response.end(`<!doctype html>${page ?? "Not found"}`);
  });
}

/** Serves the examples, with fresh backends. */
export async function serveExamples() {
  const { child, printed, ended } = startProgram(["demo", "--serve"], process.env);
  await Promise.race([
    once(child.stdout, "data"),
    ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  return { url: printed.stdout.trim(), close: () => child.kill() };
}
