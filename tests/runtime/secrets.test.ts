import { expect, test } from "vitest";
import { browserForFile, list } from "./support";

const { open } = browserForFile();

test("a password or sensitive value is in no response, error or evidence", async () => {
  const app = await open(
    `<input id="secret" type="password" value="hunter2!" data-pling-state="password" data-pling-tool="password" data-pling-desc="Password">
     <p id="row">Row</p><p id="said" role="status"></p><input id="to" data-pling-tool="to" data-pling-desc="Recipient">
     <p data-pling-record="m"><span data-pling-field="line">Card <b data-pling-sensitive>4000 1111</b></span></p>`,
    () => {
      const [iban, mail, pin] = ['DE89 "3704" 0044', "billing@example.com", 90817];
      const { sensitive } = pling;
      const fields = {
        iban: sensitive(iban, "masked"),
        mail: sensitive(mail, "token"),
        nested: { pin: sensitive(pin) },
        cut: `${"x".repeat(110)} ${mail}`,
      };
      pling.record(row, { id: "c1", label: `Account ${iban}`, fields });
      const all = () => `${iban} ${mail} ${pin} ${secret.value}`;
      const tell = () => {
        said.textContent = all();
        return { pin, [mail]: all() };
      };
      pling.action({ id: "tell", desc: `Write to ${mail}`, run: tell });
      pling.action({ id: "throw", desc: "Throw", run: () => Promise.reject(new Error(all())) });
      pling.action({ id: "refuse", desc: "Refuse", available: all, run() {} });
    },
  );
  await app.refusal("refuse");
  await app.refusal("throw");
  await app.run("tell");
  const { fields } = (await app.describe()).records[0];
  expect(fields).toMatchObject({
    iban: "••••0044",
    mail: expect.stringMatching(/^\{\{p:\w{7}\}\}$/),
    nested: { pin: "[hidden]" },
  });
  await app.run("to", { text: `To ${fields.mail}` });
  expect(await app.read("to.value")).toBe("To billing@example.com");
  for (const query of ["billing", "90817", "3704", "4000"])
    expect((await app.describe({ query })).records).toEqual([]);
  await app.read("secret.type = 'text'; said.textContent = ''");
  expect((await app.run("password", { text: "swordfish" })).changed.controls).toEqual(["password"]);
  await app.run("tell");
  expect((await app.describe()).state).toEqual({});
  expect(JSON.stringify(app.heard)).not.toMatch(/hunter|swordfish|billing|90817|3704|4000/);
});

test("a password stays hidden after its field has gone", async () => {
  const app = await open(
    `<input id="secret" type="password"><button data-pling-tool="next" onclick="secret.remove()">Next</button>`,
    () => {
      const form = {};
      secret.oninput = () => Object.assign(form, { word: secret.value });
      pling.state("form", form);
    },
  );
  await app.page.fill("#secret", "swordfish");
  await app.run("next");
  expect((await app.describe()).state).toEqual({ form: { word: "[hidden]" } });
});

test("the sensitive attribute covers what is inside it, a live region and a field's validation", async () => {
  const app = await open(`
    <p data-pling-record="a"><span data-pling-sensitive="masked"><b data-pling-field="card">4000 1111 2222</b></span></p>
    <p role="status" data-pling-sensitive>Your code is 739104</p>
    <form><input type="email" name="mail" value="billing.example" data-pling-sensitive><button data-pling-tool="send">Send</button></form>`);
  await app.run("send");
  const page = await app.describe();
  expect(page.records[0].fields).toEqual({ card: "••••2222" });
  expect(page.feedback).toMatchObject([{ field: "mail" }, { message: "[hidden]" }]);
  expect(JSON.stringify(app.heard)).not.toMatch(/4000|739104|billing/);
});

test("a secret is hidden in a schema and where a text is cut, whichever is read first", async () => {
  const app = await open('<p id="one">One</p><p id="two">Two</p>', () => {
    const iban = "DE89370400440532013000";
    const params = { properties: { to: { type: "string", default: iban, title: iban } } };
    pling.state("note", `${"x".repeat(188)} ${iban}`);
    pling.record(one, { id: "a", note: `${"x".repeat(108)} ${iban}` });
    pling.record(two, { id: "b", iban: pling.sensitive(iban) });
    pling.action({ id: "pay", desc: "Pay", params, run() {} });
  });
  await app.describe();
  expect((await app.describe({ query: "DE893" })).records).toEqual([]);
  expect(JSON.stringify(app.heard)).not.toContain("DE89");
  await app.page.reload();
  expect((await app.run("pay")).changed).toEqual({ observed: false });
});

test("a secret in a far row of a long list is hidden in the state that quotes it", async () => {
  const rows = list(400).replaceAll(
    'data-pling-field="text"',
    'data-pling-field="text" data-pling-sensitive',
  );
  const app = await open(`${rows}<p id="chosen" data-pling-state="chosen"></p>`);
  await app.describe();
  await app.read(`chosen.textContent = document.querySelectorAll("span")[350].textContent = "555 0199"`);
  expect((await app.describe()).state).toEqual({ chosen: "[hidden]" });
});
