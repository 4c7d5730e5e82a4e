// A scenario is one flow of one app, with one answer of the backend's.
import { ANSWERS } from "./answers";
import { antd } from "./apps/antd/site";
import { element } from "./apps/element/site";
import { forms } from "./apps/forms/site";
import { grid } from "./apps/grid/site";
import { mui } from "./apps/mui/site";
import { radix } from "./apps/radix/site";
import { virtual } from "./apps/virtual/site";

export const APPS = [antd, mui, element, radix, forms, grid, virtual];

function choose(what, known, wanted) {
  const stray = wanted.find((name) => !known.includes(name));
  if (stray) throw new Error(`There is no ${what} "${stray}". Choose from: ${known.join(", ")}.`);
  return (name) => wanted.length === 0 || wanted.includes(name);
}

/** Takes `count` of them, each time the one whose app, flow, shape of flow and answer have come up least. */
function spread(scenarios, count) {
  const [left, taken, uses] = [new Set(scenarios), [], new Map()];
  const partsOf = ({ app, flow, answer }) => [app, flow, flow.name, answer];
  const wear = (scenario) => partsOf(scenario).reduce((sum, part) => sum + (uses.get(part) ?? 0), 0);
  while (left.size > 0 && taken.length < count) {
    const next = [...left].reduce((best, scenario) => (wear(scenario) < wear(best) ? scenario : best));
    for (const part of partsOf(next)) uses.set(part, (uses.get(part) ?? 0) + 1);
    left.delete(next);
    taken.push(next);
  }
  return taken;
}

/** An empty list of names means all. */
export function scenariosOf({ apps = [], flows = [], answers = [], count = Number.POSITIVE_INFINITY }) {
  const isApp = choose(
    "app",
    APPS.map(({ name }) => name),
    apps,
  );
  const all = APPS.filter(({ name }) => isApp(name)).flatMap((app) =>
    app.flows.map((flow) => ({ app, flow })),
  );
  const isFlow = choose("flow", [...new Set(all.map(({ flow }) => flow.name))], flows);
  const chosenAnswers = Object.keys(ANSWERS).filter(choose("answer", Object.keys(ANSWERS), answers));
  const chosen = all.filter(({ flow }) => isFlow(flow.name));
  return spread(
    chosen.flatMap((pair) => chosenAnswers.map((answer) => ({ ...pair, answer }))),
    count,
  );
}
