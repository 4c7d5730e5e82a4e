// A site on one origin, and its gateway on another. Every page has the strictest policy that the docs promise.
import type { RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { freePort, startGateway, tokenFor } from "../support/gateway";
import { serveModel } from "../support/model";
import { scratchFolder } from "../support/program";
import { serve } from "../support/site";
import { forThisTest } from "../support/world";

const ROWS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map(
  (
    n,
  ) => `<li data-pling-record="o${n}" data-pling-label="Order ${n}"><span data-pling-field="total">${n}</span>
    <button data-pling-tool="ship" data-pling-desc="Ship an order" data-post="ship o${n}">Ship</button></li>`,
);

/** Its first button is where the dock is, and each button with `data-post` writes to the backend. */
const DESK = `<ul>${ROWS.join("")}</ul>
  <button id="corner" data-pling-tool="ping" data-pling-desc="Ping the warehouse" data-pling-examples="Ping it" data-post="ping">Ping</button>
  <button id="opener" data-pling-tool="close_books" data-pling-desc="Begin to close the books">Close the books</button>
  <dialog aria-label="Books"><button data-pling-tool="confirm" data-pling-desc="Close the books for good" data-pling-kind="danger" data-post="books">Confirm</button></dialog>
  <form method="post" action="/sign"><button data-pling-tool="sign" data-pling-desc="Sign the report">Sign</button></form>
  <form method="post" action="/refuse"><button data-pling-tool="seal" data-pling-desc="Seal the report">Seal</button></form>`;

const SCRIPT = `window.heard = [];
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => heard.push(violatedDirective));
  addEventListener("keydown", ({ key }) => heard.push(key));
  addEventListener("click", async ({ target }) => {
    if (target.id === "opener") document.querySelector("dialog").showModal();
    if (!target.dataset.post) return;
    await fetch("/write", { method: "POST", body: target.dataset.post });
    target.closest("dialog")?.remove();
  });`;

const STYLE = `html { font-size: 62.5%; background: Canvas; color-scheme: light dark } body { font-size: 16px } button { min-height: 26px }
  #corner { position: fixed; right: 150px; bottom: 200px } plingside-assistant { --plingside-accent: light-dark(#7a1f5c, #ffb0e0) }`;

interface Options {
  attributes?: string;
  args?: string[];
  /** How long a token lasts, in seconds. */
  life?: number;
}

export async function embeddingSite({ attributes = 'token-url="/token"', args = [], life }: Options = {}) {
  const [home, model, port] = [
    forThisTest(scratchFolder()).path,
    forThisTest(await serveModel()),
    await freePort(),
  ];
  const at = `127.0.0.1:${port}`;
  const backend = { writes: [] as string[], tokens: 0, user: "user-1" as string | undefined };
  const policy = `default-src 'none'; script-src 'self' http://${at}; connect-src 'self' ws://${at}; style-src 'self'; img-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'`;
  const page = (
    body: string,
  ) => `<!doctype html><html lang="en"><title>Desk</title><meta name="viewport" content="width=device-width">
    <link rel="stylesheet" href="/desk.css"><script src="http://${at}/pling.js"></script><script src="/desk.js"></script>
    <script type="module" src="http://${at}/assistant.js"></script>
    <main><h1>Desk</h1>${body}</main><plingside-assistant ${attributes}></plingside-assistant>`;

  const route: RequestListener = async (request, response) => {
    const send = (type: string, body: string, status = 200) =>
      response
        .writeHead(status, { "content-type": `${type}; charset=utf-8`, "content-security-policy": policy })
        .end(body);
    switch (request.url) {
      case "/desk.js":
        return send("text/javascript", SCRIPT);
      case "/desk.css":
        return send("text/css", STYLE);
      case "/token":
        backend.tokens++;
        return backend.user ? send("text/plain", tokenFor(backend.user, life)) : send("text/plain", "", 401);
      case "/write":
        backend.writes.push(await text(request));
        return send("application/json", "{}");
      case "/sign":
        backend.writes.push("sign");
        return response.writeHead(303, { location: "/signed" }).end();
      case "/refuse":
        return send(
          "text/html",
          page(`<p role="alert" data-pling-severity="error">It is too early.</p>${DESK}`),
          422,
        );
      default:
        return send("text/html", page(DESK));
    }
  };
  const { url } = forThisTest(await serve(route));
  const start = async () =>
    forThisTest(await startGateway(home, ["--origin", url, ...args], model.env, port));
  return { url, model, backend, gateway: await start(), restart: start };
}

/** Runs in the page. */
export const ask = (words: string) => document.querySelector("plingside-assistant").ask(words);
