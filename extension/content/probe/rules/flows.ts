// Flows that cannot get through their steps.

import type { Capability } from "../../../../protocol";
import { phrase } from "../../../../protocol/phrase";
import { declares, readSource } from "../source";
import { meantBy } from "../spelling";
import type { Facts, Found } from "./rule";

const stepsOf = ({ flowSteps }: Capability): string[] =>
  Array.isArray(flowSteps) ? flowSteps.filter((step) => typeof step === "string") : [];

/** A step's id without its row. Where a slot is part of the capability's name, only the start is known. */
function readStep(step: string): { name: string; isPrefix: boolean; hasRow: boolean } {
  const [fixed = "", slot] = step.split("{{");
  const name = fixed.replace(/[@:][^@:]*$/, "");
  return { name, isPrefix: slot !== undefined && name === fixed, hasRow: name !== fixed };
}

function isAmong(step: string, ids: string[]): boolean {
  const { name, isPrefix } = readStep(step);
  const startsWith = (id: string): boolean => step.startsWith(`${id}@`) || step.startsWith(`${id}:`);
  return ids.some((id) => id === step || startsWith(id) || (isPrefix && id.startsWith(name)));
}

/** An earlier step may bring an action up, so one that is absent counts only if the page's text lacks it too. */
export async function unknownSteps({ snapshot, declared }: Facts): Promise<Found[]> {
  const offered = snapshot.capabilities.map(({ id }) => id);
  const ids = [...new Set([...offered, ...declared.actions.map(({ capability }) => capability)])];
  const absent = snapshot.capabilities.flatMap((flow) =>
    stepsOf(flow).flatMap((step, index) => (isAmong(step, ids) ? [] : { flow: flow.id, step, index })),
  );
  const source = absent.length > 0 ? await readSource() : [];
  return absent.flatMap(({ flow, step, index }) => {
    const { name, isPrefix, hasRow } = readStep(step);
    if (declares(source, name, isPrefix)) return [];
    const meant = meantBy(
      name,
      ids.filter((id) => id !== flow),
    );
    const isDueNow = index === 0 && !(hasRow && snapshot.context.recordsTotal === 0);
    const mayBeWithheld = declared.withheld.length > 0;
    return {
      rule: "unknown-step",
      severity: meant || (isDueNow && !mayBeWithheld) ? "error" : "warning",
      element: declared.elementsOf({ capability: flow })[0],
      message: phrase(
        'Step {0} of "{1}" names "{2}", and no action on the page or in its scripts has that id.',
        index + 1,
        flow,
        step,
      ),
      fix: meant
        ? phrase('Write "{0}", if that is meant.', meant)
        : "Use the id of a declared action. If it comes with code or markup that loads later, nothing is wrong.",
    };
  });
}

export function* unknownSlots({ snapshot, declared }: Facts): Iterable<Found> {
  const actions = Map.groupBy(declared.actions, ({ capability }) => capability);
  for (const { id, inputSchema, record } of snapshot.capabilities) {
    const [{ element, slots = [] } = {}] = actions.get(id) ?? [];
    const params = [
      ...Object.keys((inputSchema as { properties?: object })?.properties ?? {}),
      ...(record ? ["record"] : []),
    ];
    for (const slot of new Set(slots.filter((name) => !params.includes(name)))) {
      yield {
        rule: "unknown-step",
        severity: "error",
        element,
        message: phrase('A step of "{0}" has the slot {1}, which is none of its params.', id, `{{${slot}}}`),
        fix: phrase(
          "Write {0} with the name of a param, or declare the param.",
          `{{${meantBy(slot, params) ?? "NAME"}}}`,
        ),
      };
    }
  }
}
