// A site that declares nothing, under a strict policy, with a backend that keeps what it is sent.
import { text } from "node:stream/consumers";
import { serve } from "../support/site";
import { forThisTest } from "../support/world";

const CSP = "default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";
const PAGE_SIZE = 4;

// As a library does, it keeps the fetch that it first finds.
const SCRIPT = `const send = fetch;
addEventListener("click", async ({ target }) => {
  if (!target.matches("a.delete")) return;
  const row = target.closest("tr");
  if ((await send("/remove?id=" + row.dataset.id, { method: "DELETE" })).ok) row.remove();
});`;

const FORM = `<h1>New ticket</h1><form id="ticket" method="post" action="/new">
  <input type="hidden" name="token" value="t0ken-value">
  <p><label>Subject <input name="subject" required></label>
  <p><label>Queue <select name="queue"><option value="1">Desk<option value="2">Network</select></label>
  <p><label><input type="checkbox" name="urgent"> Urgent</label>
  <p><label>Pass phrase <input type="password" name="phrase" value="hunter2-value"></label>
  <button>Create</button> <button formaction="/send">Send to the customer</button></form>`;

export async function helpdesk(pages: Record<string, string> = {}) {
  const subjects = ["Printer jam", "New laptop", "Lost badge", "Slow network", "Broken chair", "Locked out"];
  const tickets = subjects.map((subject, index) => ({
    id: `${101 + index}`,
    subject,
    status: index % 2 ? "closed" : "open",
  }));
  const [writes, changes] = [[] as string[], new Map<string, string>()];

  function list({ searchParams }: URL): string {
    const [page, query] = [Number(searchParams.get("page") ?? 1), searchParams.get("q") ?? ""];
    const found = tickets.filter(({ subject }) => subject.toLowerCase().includes(query.toLowerCase()));
    const rows = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(
      ({
        id,
        subject,
        status,
      }) => `<tr data-id="${id}"><td class="subject">${subject}<td class="status">${status}
        <td><a class="delete" href="#">Delete</a>`,
    );
    const link = (rel: string, to: number) =>
      `<a rel="${rel}" href="?page=${to}">${rel === "next" ? "Next" : "Previous"}</a>`;
    return `<h1>Tickets</h1><form method="get"><input type="search" name="q" aria-label="Search"></form>
      <p id="count">${found.length} tickets</p> <a id="new" href="/new">New ticket</a>
      <table id="tickets"><thead><tr><th>Subject<th>Status<th></thead><tbody>${rows.join("")}</table>
      ${page > 1 ? link("prev", page - 1) : ""} ${page * PAGE_SIZE < found.length ? link("next", page + 1) : ""}`;
  }

  const { url } = forThisTest(
    await serve(async (request, response) => {
      const address = new URL(request.url, "http://site");
      const html = (body: string) =>
        response
          .writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": CSP })
          .end(
            `<!doctype html><html lang="en"><title>Help desk</title><script src="/app.js"></script>${[...changes].reduce((page, [from, to]) => page.replaceAll(from, to), body)}`,
          );
      if (address.pathname === "/app.js")
        return response.setHeader("content-type", "text/javascript").end(SCRIPT);
      if (request.method === "GET")
        return html(pages[address.pathname] ?? (address.pathname === "/new" ? FORM : list(address)));
      const [id, sent] = [address.searchParams.get("id"), new URLSearchParams(await text(request))];
      if (id === "103") return response.writeHead(403).end();
      if (sent.get("subject") === "Printer jam")
        return html(`<p class="problem">That ticket exists.</p>${FORM}`);
      writes.push(
        id
          ? `remove ${id}`
          : `${address.pathname} ${["subject", "queue", "urgent"].map((name) => sent.get(name))}`,
      );
      if (!id) return response.writeHead(303, { location: "/tickets" }).end();
      tickets.splice(
        tickets.findIndex((one) => one.id === id),
        1,
      );
      return response.writeHead(204).end();
    }),
  );
  /** `changes` rewrites the pages, as a vendor's update would. */
  return { url, writes, changes };
}

export const ROWS = {
  select: "#tickets tbody tr",
  record: { attribute: "data-id" },
  label: { from: ".subject" },
  declare: [
    { select: ".status", field: "status" },
    { select: "a.delete", named: "Delete", tool: "remove", desc: "Delete a ticket", kind: "danger" },
  ],
};

export const CREATE = {
  select: "#ticket",
  match: ["/new"],
  tool: "create",
  desc: "Create a ticket",
  click: [{ select: "button:not([formaction])", named: "Create" }],
  declare: [{ select: "input, select", param: { attribute: "name" } }],
};

export const packFor = (url: string, ...declare: object[]) =>
  JSON.stringify({ format: "plingside.pack/1", name: "helpdesk", match: [`${url}/*`], declare });
