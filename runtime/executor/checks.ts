import { coveredBy, GONE, whyHidden } from "../dom/availability.ts";
import { faceOf } from "../dom/sight.ts";
import { BadRequest, causeOf, Refusal } from "../failure.ts";
import { handoffOf } from "../registry/handoff.ts";
import { type Action, idOf } from "../registry/model.ts";
import { APPROVALS, EFFECTS, isExposed, type Risk, riskOf } from "../registry/risk.ts";
import { objectSchema, schemaOf } from "../registry/schema.ts";
import { targetOf } from "../registry/target.ts";
import type { Scene } from "../surface/scene.ts";
import type { Input, Schema } from "../types.ts";
import type { Address, Call } from "./call.ts";
import { type Held, recordOf } from "./held.ts";
import { validate } from "./validate.ts";

export function lookUp(
  { capability, record, action }: Address,
  { catalog }: Pick<Scene, "catalog">,
): Action | undefined {
  if (action) return action;
  const actions =
    record === undefined ? catalog.families.get(capability)?.actions : catalog.rowById.get(record)?.actions;
  return actions?.find((action) => action.capability === capability && action.row?.id === record);
}

/** Turns a capability and its `record` into one action. The risk is the capability's, as describe gave it. */
export function resolve(
  call: Call,
  scene: Scene,
  held?: Held,
): { action: Action; address: Address; risk: Risk; input: Input } {
  const { capability } = call;
  const actions = held?.action ? [held.action] : (scene.catalog.families.get(capability)?.actions ?? []);
  const risk = riskOf(actions, scene.catalog);
  const [first] = actions;
  if (!first && held)
    throw new Refusal("ACTION_UNAVAILABLE", `The record "${held.id}" has no action "${capability}".`);
  if (!first || !isExposed(call.registry.options, capability, risk)) {
    throw new BadRequest("CAPABILITY_NOT_EXPOSED", `The page offers no capability "${capability}".`);
  }
  if (!first.row) return { action: first, address: { capability }, risk, input: call.input };
  const { record, ...input } = call.input;
  const address = { capability, record: recordOf(call), action: held?.action };
  // The row has only now been rendered, so its action was no part of what the client was told.
  const told = held?.action ? undefined : held?.source.onElements.get(capability);
  if (
    told &&
    (risk.kind > EFFECTS.indexOf(told.effect) || risk.approval > APPROVALS.indexOf(told.approval ?? "none"))
  )
    throw new Refusal("PERMISSION_DENIED", `"${capability}" has more risk than was approved.`);
  const action = lookUp(address, scene);
  if (action) return { action, address, risk, input };
  const exists = scene.catalog.rowById.has(address.record);
  const cause = exists
    ? `The record "${record}" has no action "${capability}".`
    : `There is no record "${record}".`;
  throw new BadRequest("INVALID_REQUEST", cause);
}

export function checkAgainst(schema: Schema | undefined, input: Input): void {
  const problem = validate(schema ?? objectSchema([]), input);
  if (problem) throw new Refusal("INVALID_ARGS", problem);
}

/** Gives the input as the page's code gets it: valid, and with tokens turned back into their values. */
export function checkInput(action: Action, given: Input, scene: Scene): Input {
  const input = scene.registry.vault.reveal(given);
  try {
    checkAgainst(schemaOf(action), input);
  } catch (thrown) {
    if (thrown instanceof Refusal) throw thrown;
    throw new Refusal("INVALID_PARAMS", `"${idOf(action)}" cannot be used: ${causeOf(thrown)}.`);
  }
  return input;
}

export function checkAvailable(action: Action, scene: Scene): void {
  const reason = scene.whyUnavailable(action) ?? scene.locate(action, true).covered;
  if (!reason) return;
  throw new Refusal(action.ambiguous ? "DUPLICATE_ACTION_ID" : "ACTION_UNAVAILABLE", reason);
}

/** Finds an action again, and makes sure that a person could work it now, within what was approved. */
export function checkReachable(address: Address, approved: Risk, scene: Scene): Action {
  const action = lookUp(address, scene);
  if (!action) throw new Refusal("ACTION_UNAVAILABLE", GONE);
  const risk = riskOf([action], scene.catalog);
  if (risk.kind > approved.kind || risk.approval > approved.approval) {
    throw new Refusal("PERMISSION_DENIED", `"${idOf(action)}" has more risk than was approved.`);
  }
  checkAvailable(action, scene);
  const target = targetOf(action);
  if (!target || handoffOf(action)) return action;
  const face = faceOf(target);
  // That it would appear under the pointer was only likely.
  const hidden = whyHidden(face);
  if (hidden) throw new Refusal("ACTION_UNAVAILABLE", hidden);
  if (!scene.sight.shownPart(face))
    throw new Refusal("ACTION_UNAVAILABLE", "It could not be brought into view.");
  const cover = scene.coverOf(face);
  if (cover) throw new Refusal("ACTION_UNAVAILABLE", coveredBy(cover));
  return action;
}
