// How far an unedited draft gets on apps that no pack was written for.
import { merged, propose } from "../../assistant/packs/proposals";
import { judge } from "./judge";

/** A script stands in for a model that reads the descriptions: it takes the first tool, input and row that fit some words. */
function choose({ tool, input = {}, row }, { capabilities, context }) {
  const fitting = capabilities.filter(
    ({ id, description, record }) => tool.test(`${id}\n${description}`) && Boolean(record) === Boolean(row),
  );
  for (const { id, inputSchema } of fitting) {
    const properties = Object.entries(inputSchema?.properties ?? {});
    const given = Object.entries(input).map(([words, value]) => [
      properties.find(([name, { description }]) =>
        new RegExp(words, "im").test(`${name}\n${description ?? ""}`),
      )?.[0],
      value,
    ]);
    const record =
      row && context.records.find(({ label, fields }) => row.test(JSON.stringify([label, fields])))?.id;
    if (given.every(([name]) => name) && (record || !row))
      return { capability: id, input: { ...Object.fromEntries(given), record } };
  }
  return undefined;
}

/** Teaches each page as it is met, with everything ticked. The pack grows as the panel's does. */
export async function runDrafted(task, { app, seat, stateOf, pack }) {
  async function look() {
    await seat.page.waitForLoadState();
    const { draft } = await seat.host("pack/teach", { tab: 0, draft: true });
    const page = `${draft.declare.find(({ match }) => match)?.match}`;
    if (!pack.pages.has(page)) {
      pack.pages.add(page);
      pack.file = merged(
        pack.file,
        draft,
        draft.declare.map((rule) => propose(rule, true)),
      );
      const { hash } = await seat.host("pack/add", { file: seat.fileOf("draft", JSON.stringify(pack.file)) });
      pack.hash = hash;
    }
    const { key } = await seat.listed(seat.page, ({ announcement }) =>
      announcement.instance.endsWith(pack.hash),
    );
    return { key, ...(await seat.host("page/describe", { page: key })).snapshot };
  }
  await seat.page.goto(app.url + task.at);
  const [before, conversation] = [stateOf(app), crypto.randomUUID()];
  for (const step of task.steps) {
    const snapshot = await look();
    const call = choose(step, snapshot);
    if (!call)
      return {
        faults: [`no tool fits ${step.tool}; there are ${snapshot.capabilities.map(({ id }) => id)}`],
      };
    await seat.host("action/run", { conversation, page: snapshot.key, ...call });
  }
  const told = JSON.stringify((await look()).context.records.map(({ label, fields }) => [label, fields]));
  const { entries } =
    task.steps.length > 0 ? await seat.host("conversation/get", { conversation }) : { entries: [{}] };
  return { ...judge(task, { before, after: stateOf(app), entries, url: seat.page.url(), told }), entries };
}
