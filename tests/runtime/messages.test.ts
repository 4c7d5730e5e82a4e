import { expect, test } from "vitest";
import { browserForFile } from "./support";

const { open } = browserForFile();

const told = async (app) =>
  (await app.describe()).feedback.map(
    ({ severity, message, guessed }) => `${severity}${guessed ? "?" : ""} ${message}`,
  );

test("a live region never sends undeclared content", async () => {
  const app = await open(`
    <div aria-live="polite"><table><tr data-pling-record="a"><td data-pling-field="name">Ann<td>SECRET</table>Page SECRET</div>
    <div aria-live="polite"><div data-pling-record="b"><b>SECRET</b></div><p role="alert">Row b is locked</p></div>
    <div role="status"><table><tr><td>SECRET</table></div>
    <div role="alert"><div role="grid"><div role="row">SECRET</div></div></div>
    <ul aria-live="polite"><li>SECRET 1<li class="error">SECRET 2</ul>
    <section aria-live="assertive"><div>SECRET 1</div><div>SECRET 2</div><div>SECRET 3</div></section>
    <div aria-live="polite"><div>Ann</div><div>SECRET</div></div>
    <div aria-live="polite"><dl><dt>Salary<dd>SECRET</dl></div>
    <div aria-live="polite"><p data-pling-ignore>SECRET</p></div>
    <div data-pling-record="c"><span aria-live="polite">SECRET</span></div>
    <p aria-live="polite">2 results</p>`);
  expect(JSON.stringify(await app.describe())).not.toContain("SECRET");
  expect(await told(app)).toEqual(["warning? Row b is locked", "info? 2 results"]);
});

test("a severity is guessed from the usual tokens, and each toast of a stack is its own message", async () => {
  const app = await open(`
    <section aria-live="polite"><ol style="position:fixed">
      <li data-type="error"><div>Not sent</div><div>Try later</div>
      <li class="data-[type=error]:bg-red-50" data-type="success">Sent <button class="danger"></button>
      <li>Copied
    </ol></section>
    <div class="Alert-colorWarning"><p role="alert">Nearly full</p></div>
    <p role="alert"><i class="icon-success"></i>Saved</p>
    <p role="status" class="no-errors">Checked</p>`);
  expect(await told(app)).toEqual([
    "error? Not sent Try later",
    "warning? Nearly full",
    "success? Sent",
    "success? Saved",
    "info? Copied",
    "info? Checked",
  ]);
});

test("a site says how its messages are classified, and a bad rule is a fault", async () => {
  const app = await open(
    `<p class="flash-bad">No stock</p><p role="alert" class="red">Deleted</p><p data-pling-severity="Warning">Late</p>
     <div data-pling-ignore><p class="flash-bad">Planted</p></div>`,
    () => pling.configure({ messages: { error: ".flash-bad", success: (text) => text === "Deleted" } }),
  );
  expect(await told(app)).toEqual(["error No stock", "warning Late", "success Deleted"]);
  await app.read(`pling.configure({ messages: { error: "p[" } })`);
  expect(await app.describe()).toMatchObject({ faults: [{ id: "messages" }], feedbackTotal: 2 });
});

test("an error that the page gives again is told again, and another field's is not this one's", async () => {
  const app = await open(`
    <form onsubmit="return false">
      <input name="zip" aria-invalid="true" aria-describedby="why"><p id="why">Five digits.</p>
      <input name="city" data-pling-tool="city" data-pling-desc="City" oninput="why.textContent = 'Not in this city.'">
      <button data-pling-tool="send">Send</button>
    </form>`);
  expect((await app.run("send")).changed.feedback).toMatchObject([{ field: "zip" }]);
  expect((await app.run("city", { text: "Oslo" })).changed.feedback).toBeUndefined();
});
