// What only the browser shows: form posts, downloads, new tabs and its own dialogs.
import { expect, test } from "vitest";
import { api, gateForFile, NEVER_MS, post, RUNTIME } from "./support";

const open = gateForFile({}, { args: ["--enable-features=WebMCP"] });

const form = (action, more = "") =>
  `${RUNTIME}<form method="post" action="${action}" ${more}><button data-pling-tool="go">Book</button></form>`;
const button = (handler) => `${RUNTIME}<button data-pling-tool="go" onclick="${handler}">Go</button>`;
const link = (attributes) => `${RUNTIME}<a data-pling-tool="go" ${attributes}>Go</a>`;
const redirect = (options) => api({ status: 303, location: api(options) });
const FILE = { "content-disposition": "attachment; filename=report.txt" };
const INVALID = `${RUNTIME}<input name="day" aria-invalid="true" aria-describedby="why"><p id="why">That day is taken.</p>`;

test.each([
  [
    "a post that is redirected",
    form(redirect({ body: `${RUNTIME}<p role="status">Booked</p>` })),
    "done",
    /200.*Booked/,
  ],
  ["a post that gets a 500", form(api({ status: 500, body: "<h1>Server error</h1>" })), "unknown", /500/],
  ["a post that gets a 403", form(api({ status: 403, body: "<h1>Forbidden</h1>" })), "failed", /403/],
  ["a post that gets no answer", form(api({ status: 0 })), "unknown", /lost/],
  ["a form that comes back under 200", form(api({ body: INVALID })), "failed", /^That day is taken/],
  [
    "a form that comes back under 422",
    form(api({ status: 422, body: INVALID })),
    "failed",
    /^That day is taken/,
  ],
  [
    "errors on a page that declares nothing",
    form(api({ body: '<ul class="errorlist"><li>SECRET</ul>' })),
    "unknown",
    /^(?!.*SECRET)/,
  ],
  ["a post whose answer is a failure's body", form(api({ body: '{"success":false}' })), "failed", /rejected/],
  [
    "a post that leads to signing in",
    form(redirect({ body: '<input type="password">' })),
    "unknown",
    /otherwise/,
  ],
  [
    "a post that is answered with no page",
    form(api({ status: 204, body: "" })),
    "done",
    /^request answered$/,
  ],
  ["a post into a frame", `${form(api(), 'target="side"')}<iframe name="side"></iframe>`, "unknown", /lost/],
  [
    "a page that leaves before its request is answered",
    button(`${post({ ms: NEVER_MS })}; location = '${api({ body: "<p>" })}'`),
    "unknown",
    /not answered/,
  ],
  ["a link", link(`href="${api({ body: "<p>Next" })}"`), "done", /^page$/],
  ["a link to nothing", link(`href="${api({ status: 404, body: "<p>Gone" })}"`), "failed", /404/],
  ["a link to a file", link(`href="${api(FILE)}"`), "done", /^download$/],
  [
    "a file that the page makes",
    button(
      "Object.assign(document.createElement('a'), { download: 'a.txt', href: window.URL.createObjectURL(new Blob(['a'])) }).click()",
    ),
    "done",
    /^download$/,
  ],
  ["a link to a tab that is blocked", link(`href="${api()}" target="_blank"`), "failed", /blocked/],
  ["a window that is blocked", button(`window.open('${api()}')`), "failed", /blocked/],
  ["a refusal through alert()", button("alert('Choose a room first')"), "unchanged", /^Choose a room first/],
  [
    "an alert that the site calls an error",
    `${button("alert('Pay first')")}<script>pling.configure({ messages: { error: (text) => /first/.test(text) } })</script>`,
    "failed",
    /^Pay first/,
  ],
])("%s", async (_, html, status, told) => {
  expect(await (await open(html)).run()).toMatchObject({ status, told: expect.stringMatching(told) });
});

/** A page may open a tab, and ask before it is left, only once the person has touched it. */
const touch = (tab) => tab.send("Runtime.evaluate", { expression: "0", userGesture: true });

async function answerDialogs(tab, ...answers) {
  await tab.send("Page.enable");
  tab.on("Page.javascriptDialogOpening", () =>
    tab.send("Page.handleJavaScriptDialog", { accept: answers.shift() }),
  );
}

test("a new tab is only opened, and the task is waiting", async () => {
  const app = await open(link(`href="${api()}" target="_blank"`), { ownWindow: true });
  await touch(app.tab);
  expect(await app.run()).toMatchObject({
    status: "opened",
    told: "tab opened",
    sent: true,
    outcome: "waiting",
  });
});

test("confirm() is the person's to answer", async () => {
  const app = await open(button(`if (confirm('Delete it?')) ${post()}`), { ownWindow: true });
  await answerDialogs(app.tab, false, true);
  expect(await app.run()).toMatchObject({
    status: "refused",
    told: expect.stringContaining("confirm Delete it?"),
  });
  expect(await app.run()).toMatchObject({ status: "done" });
});

test('"Leave site?" is the person\'s to answer', async () => {
  const app = await open(
    `${form(redirect({ body: "<p>Booked" }))}<script>onbeforeunload = () => true</script>`,
    { ownWindow: true },
  );
  await touch(app.tab);
  await answerDialogs(app.tab, false, true);
  expect(await app.run()).toMatchObject({ status: "refused", told: expect.stringMatching(/prompt leave$/) });
  expect(await app.run()).toMatchObject({ status: "done" });
});

test("a WebMCP tool is judged by its result and its requests, and a form's answer is on the next page", async () => {
  const answer = (json) => api({ body: `<script type="application/ld+json">${json}</script>` });
  const app = await open(`
    <form toolname="track" tooldescription="Track" toolautosubmit method="post" action="${answer('{"day":"Friday"}')}"></form>
    <script>
      const tool = (name, execute) => document.modelContext.registerTool({ name, description: name, execute });
      tool("book", async () => ({ status: "error", message: "Sold out" }));
      tool("pay", async () => { await ${post({ status: 500 })}; return "Paid" });
      tool("hold", async () => { await ${post()}; return "Held" });
    </script>`);
  expect(await app.run("book")).toMatchObject({ status: "failed", message: "Sold out" });
  expect(await app.run("pay")).toMatchObject({ status: "unknown" });
  expect(await app.run("hold")).toMatchObject({ status: "done", basis: "server", data: "Held" });
  expect(await app.run("track")).toMatchObject({ status: "done", data: { day: "Friday" } });
});
