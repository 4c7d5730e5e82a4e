// A browser with the extension, and a person in it who approves what they are asked.
import { randomUUID } from "node:crypto";
import { seatPerson } from "../eval/person";
import { launchBrowser } from "../support/browser";

export async function takeSeat(folder, env) {
  const browser = await launchBrowser(folder, { env });
  const person = await seatPerson(browser);
  const page = await browser.open("about:blank");
  page.on("dialog", (dialog) => dialog.accept());
  await person.host("pack/list");

  const fileOf = (name, text) => ({ name, content: Buffer.from(text).toString("base64") });

  /** Saves the task of a conversation as a recipe whose values are all inputs, and runs it over a file. */
  async function replay({ conversation, tabs, entries }, csv) {
    const task = { conversation, seq: entries.at(-1).seq };
    const { values } = await person.host("recipe/draft", task);
    const recipe = await person.host("recipe/save", {
      ...task,
      name: randomUUID(),
      inputs: values,
      open: "row",
    });
    const rows = csv(values.map(({ name }) => name));
    const again = randomUUID();
    await person.host("recipe/run", { conversation: again, tabs, recipe, csv: fileOf("rows.csv", rows) });
    return (await person.host("conversation/get", { conversation: again })).entries;
  }
  return { ...person, page, fileOf, replay, close: browser.close };
}
