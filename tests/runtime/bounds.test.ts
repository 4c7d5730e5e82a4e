import fc from "fast-check";
import { expect, test } from "vitest";
import { browserForFile } from "./support";

const { open } = browserForFile();

/** Runs in the page: replaces all declarations. A text is `[unit, times]`, so that huge ones travel small. */
function declare({ rows, tools, regions, states, alerts, text: [unit, times], width, depth, value }) {
  for (const undo of window.undos ?? []) undo();
  document.body.replaceChildren();
  const text = unit.repeat(times);
  const id = (n) => `${n}${text}`.slice(0, 200);
  const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
  const wide = (item) => Object.fromEntries(many(width, (n) => [`${n}${text.slice(0, 300)}`, item]));
  const tree = many(depth, () => 0).reduce(wide, text);
  let parent = document.body;
  const add = (tag) => parent.appendChild(Object.assign(document.createElement(tag), { textContent: "x" }));
  const nest = (n) => {
    if (n % 7 === 0) parent = document.body;
    parent = add("div");
    return pling.scope(parent, { id: id(n), label: text, description: text });
  };
  const params = [{ name: "choice", values: many(width, id) }];
  const available = (n) => () => n % 3 > 0 || text;
  window.undos = [
    ...many(regions, nest),
    ...many(rows, (n) =>
      pling.record(add("p"), { id: id(n), label: text, fields: { value, ...wide(tree) } }),
    ),
    ...many(tools, (n) =>
      pling.tool(add("button"), { id: `a${n}`, desc: `${n}${text}`, params, available: available(n) }),
    ),
    ...many(states, (n) => pling.state(id(n), n % 2 ? value : tree)),
    pling.feedback(() => many(alerts, id)),
    pling.action({ id: "dump", desc: "Dump", run: () => tree }),
  ];
}

const count = (most) => fc.constantFrom(0, 1, 13, most);
const page = fc.record({
  rows: count(210),
  tools: count(780),
  regions: count(105),
  states: count(55),
  alerts: count(40),
  text: fc.tuple(fc.constantFrom("a", "\u0001", "漢", "😀", '"'), fc.constantFrom(1, 150, 3000)),
  width: fc.constantFrom(1, 3, 30),
  depth: fc.integer({ min: 0, max: 6 }),
  value: fc.jsonValue({ maxDepth: 4 }),
});
const WORST = {
  rows: 110,
  tools: 780,
  regions: 105,
  states: 55,
  alerts: 40,
  text: ["\u0001", 3000],
  width: 30,
  depth: 6,
  value: 0,
};

const texts = (value) =>
  typeof value === "object" && value ? Object.values(value).flatMap(texts) : [String(value)];
const longest = (value) => texts(value).reduce((most, text) => Math.max(most, text.length), 0);
const depthOf = (value) =>
  typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

test("no response exceeds its bounds, whatever is declared", { timeout: 180_000 }, async () => {
  const app = await open("");
  // As text, which crosses to the test far faster than a large object does.
  const ask = (request) =>
    app.page.evaluate((envelope) => client.ask(envelope).then(JSON.stringify), request);
  const property = fc.asyncProperty(page, async (declared) => {
    await app.page.evaluate(declare, declared);
    const answers = [
      await ask({ method: "describe", input: { limit: 100 } }),
      await ask({ method: "invoke", capability: "dump" }),
    ];
    for (const answer of answers) {
      expect(Buffer.byteLength(answer)).toBeLessThan(2 ** 20 - 1000);
      expect(JSON.parse(answer).ok).toBe(true);
    }
    const { capabilities, context } = JSON.parse(answers[0]).result;
    const most = { records: 100, recordIds: 200, regions: 100, feedback: 12, unavailable: 20, faults: 20 };
    for (const [name, bound] of Object.entries(most))
      expect(context[name]?.length ?? 0).toBeLessThanOrEqual(bound);
    expect(capabilities.length).toBeLessThanOrEqual(500);
    expect(context).toMatchObject({
      recordsTotal: declared.rows,
      recordWindow: { returned: context.records.length },
    });
    const fields = context.records.map((record) => record.fields);
    expect(Math.max(0, ...fields.map((one) => Object.keys(one).length))).toBeLessThanOrEqual(12);
    expect([longest(fields) <= 120, depthOf(fields) <= 1 + 2]).toEqual([true, true]);
    expect([longest(context.state) <= 200, depthOf(context.state) <= 1 + 3]).toEqual([true, true]);
  });
  await fc.assert(property, { seed: 7, numRuns: 14, examples: [[WORST]], endOnFailure: true });
});
