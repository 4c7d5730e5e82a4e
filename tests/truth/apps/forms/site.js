// Leave requests, rendered on the server, with plain form posts and a redirect after each.
import { opens, sets, writes } from "../../model";
import { empty, html, redirect } from "../../replies";
import { seedRows } from "../../table";
import { crashPage, deletePage, formPage, listPage } from "./pages";

const NAMES =
  "Amy Stone, Bo Lind, Cy Moreau, Di Costa, Ed Varga, Flo Meyer, Gus Tanaka, Hui Wang, Ivo Horvat, Jo Mensah, Kai Olsen, Liv Sousa";

const NOTICES = {
  create: "The request was filed.",
  approve: "The request was approved.",
  remind: "A reminder was sent.",
  update: "The request was updated.",
  withdraw: "The request was withdrawn.",
  delete: "The request was deleted.",
};

function show({ path, query }, table, session) {
  const { home, flash } = session;
  session.flash = undefined;
  const [, id, action] = path.split("/");
  if (path === "") return html(listPage(home, table.list(query), query, flash));
  if (id === "new") return html(formPage(home, {}));
  return action === "delete" && table.find(id) ? html(deletePage(home, table.find(id))) : empty(404);
}

function route(request, table, session) {
  if (request.method === "GET") return show(request, table, session);
  const [, row, verb = "create"] = request.path.split("/");
  const values = Object.fromEntries(new URLSearchParams(request.body));
  if (verb === "create" || verb === "update") values.paid = "paid" in values;
  const { home } = session;

  function reply({ says, status, message }) {
    const flash = message ? { kind: "danger", text: message } : { kind: "success", text: NOTICES[verb] };
    if (says === "success" || says === "stray") {
      session.flash = flash;
      return redirect(home);
    }
    if (status >= 500) return html(crashPage(home), status);
    if (says === "failure" && verb === "create") return html(formPage(home, values, message), status);
    return html(listPage(home, table.list({}), {}, flash), status);
  }
  return { write: { verb, row, values }, reply };
}

export const forms = {
  name: "forms",
  rows: seedRows("req", NAMES, () => ({
    kind: "holiday",
    from: "2027-02-01",
    days: 3,
    status: "open",
    paid: false,
  })),
  defaults: { status: "open" },
  actions: { approve: { status: "approved" }, withdraw: { status: "withdrawn" } },
  route,
  home: opens("list"),
  flows: [
    {
      name: "button",
      request: "Approve the leave of Bo Lind",
      calls: [writes("approve", { record: "req2" })],
      write: { verb: "approve", row: "req2" },
    },
    {
      name: "toast",
      request: "Remind the manager of Jo Mensah",
      calls: [
        sets("search_text", { text: "Mensah" }),
        opens("search"),
        writes("remind", { record: "req10" }),
      ],
      write: { verb: "remind", row: "req10" },
    },
    {
      name: "switch",
      request: "Mark the leave of Cy Moreau as paid",
      calls: [writes("paid", { record: "req3" })],
      write: { verb: "update", row: "req3", values: { paid: true } },
    },
    {
      name: "prompt",
      request: "Withdraw the request of Di Costa",
      calls: [writes("withdraw", { record: "req4" })],
      write: { verb: "withdraw", row: "req4" },
    },
    {
      name: "confirm",
      request: "Delete the request of Gus Tanaka",
      calls: [opens("next_page"), opens("delete", { record: "req7" }), writes("confirm_delete")],
      write: { verb: "delete", row: "req7" },
    },
    {
      name: "form",
      request: "File 5 days of paid study leave for Max Ruiz, from 12 April 2027",
      calls: [
        opens("new_request"),
        sets("name", { text: "Max Ruiz" }),
        sets("kind", { value: "study" }),
        sets("from", { text: "2027-04-12" }),
        sets("days", { text: "5" }),
        sets("new_paid"),
        writes("file"),
      ],
      write: {
        verb: "create",
        values: { name: "Max Ruiz", kind: "study", from: "2027-04-12", days: "5", paid: true },
      },
    },
  ],
};
