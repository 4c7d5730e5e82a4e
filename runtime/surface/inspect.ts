// All that the inspector needs of a page: which element holds which declaration. The rest is in the extension.
import { slotsOf } from "../executor/slots.ts";
import { type Action, toolOf } from "../registry/model.ts";
import type { Registry } from "../registry/registry.ts";
import { isExposed, riskOf } from "../registry/risk.ts";
import { readAll } from "./records.ts";
import { Scene } from "./scene.ts";

/** What a script's declaration may have misspelt, and no snapshot shows. */
function spellingOf(action: Action): object {
  const tool = toolOf(action);
  return { options: Object.keys(tool), confirm: tool.confirm, slots: slotsOf(tool.steps) };
}

export function tellDeclarations(
  registry: Registry,
  tell: (detail: object, element?: Element) => void,
): void {
  const scene = new Scene(registry, true);
  const { catalog, reader } = scene;
  // A reason may quote a sensitive value.
  readAll(scene);
  for (const { id, element } of catalog.regions.values()) tell({ scope: id }, element);
  for (const { id, element, region } of catalog.rows) tell({ record: id, scope: region?.id }, element);
  for (const { id, code, element } of catalog.faults) tell({ code, id }, element);
  for (const { id, actions } of catalog.families.values()) {
    const risk = reader.attempt(id, () => riskOf(actions, catalog));
    const isTold = risk && isExposed(registry.options, id, risk);
    for (const action of actions) {
      const { row, region, element } = action;
      const reason = registry.vault.redact(scene.whyUnavailable(action, scene.isLong && !!row) ?? "");
      // The first row stands for all.
      const spelling = action === actions[0] ? reader.attempt(id, () => spellingOf(action)) : undefined;
      tell(
        isTold ? { capability: id, record: row?.id, scope: region?.id, reason, ...spelling } : {},
        element,
      );
    }
  }
}
