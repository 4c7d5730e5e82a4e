// One server for every app. Each scenario has a folder, rows and a ledger of its own.
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../support/site";
import { ANSWERS } from "./answers";
import { asset, empty, html } from "./replies";
import { createTable } from "./table";

const GATEWAY_PAGE = "<html><title>502 Bad Gateway</title><center><h1>502 Bad Gateway</h1></center></html>";

/** Gives the reply, or nothing if the connection is to be cut. */
async function answerWrite(site, { write, reply }) {
  const answer = ANSWERS[site.ledger.length === 0 ? site.answer : "ok"];
  // A write counts as applied even if its row has gone: the server was asked, and agreed.
  site.ledger.push({ ...write, applied: answer.applied, attempt: site.attempt });
  await sleep(answer.delay ?? 0);
  const result = answer.applied ? site.table.apply(write) : undefined;
  if (answer.says === "nothing") return undefined;
  return answer.says === "proxy" ? html(GATEWAY_PAGE, answer.status) : reply(answer, result);
}

/** An app's `route` gives a reply, or `{ write, reply }` for the ledger to decide on. */
export async function serveBackend(assets) {
  const sites = new Map();

  async function replyTo(request) {
    const { pathname, searchParams } = new URL(request.url, "http://site");
    if (assets.has(pathname)) return asset(pathname, assets.get(pathname));
    const [, folder, ...rest] = pathname.split("/");
    const site = sites.get(folder);
    if (!site) return empty(404);
    const [path, query, body] = [rest.join("/"), Object.fromEntries(searchParams), await text(request)];
    const routed = site.app.route({ method: request.method, path, query, body }, site.table, site.session);
    if (!routed.write) return routed;
    const answering = answerWrite(site, routed);
    site.answering.push(answering);
    return answering;
  }

  const server = await serve(async (request, response) => {
    const reply = await replyTo(request).catch((error) => html(error.message, 400));
    if (!reply) return response.destroy();
    // Chromium sends a request again by itself if it is cut on a connection that was used before, so none is.
    return response.writeHead(reply.status, { ...reply.headers, connection: "close" }).end(reply.body);
  });

  /** `attempt` is for the caller to set, and goes into the ledger with each write that arrives. */
  function openSite(app, answer) {
    const folder = `${app.name}-${sites.size}`;
    const url = `${server.url}/${folder}/`;
    const site = {
      app,
      answer,
      url,
      table: createTable(app),
      session: { home: url },
      ledger: [],
      answering: [],
    };
    sites.set(folder, site);
    return site;
  }
  return { url: server.url, openSite, close: server.close };
}
