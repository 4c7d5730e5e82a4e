import { pointOut } from "../dom/highlight.ts";
import { endLoan } from "../dom/loan.ts";
import { aborted } from "../dom/time.ts";
import { NEEDS_APPROVAL, Refusal } from "../failure.ts";
import { type Action, idOf, toolOf } from "../registry/model.ts";
import { readRecord } from "../registry/records.ts";
import { KINDS, type Risk } from "../registry/risk.ts";
import type { Scene } from "../surface/scene.ts";
import type { Input, Kind } from "../types.ts";
import { type Call, refuseIfWithdrawn } from "./call.ts";
import { reveal } from "./reveal.ts";

/** Returns only if the action needs no approval, or has it from whoever asks the person on this page. */
export async function approve(
  action: Action,
  input: Input,
  risk: Risk,
  call: Call,
  scene: Scene,
): Promise<void> {
  if (risk.approval === 0) return;
  const { confirm } = call.registry.options;
  if (!confirm) {
    if (call.approved) return;
    throw new Refusal("PERMISSION_DENIED", NEEDS_APPROVAL);
  }
  const { row, capability } = action;
  const address = { capability, record: row?.id };
  const request = {
    id: idOf(action),
    description: toolOf(action).desc,
    kind: KINDS[risk.kind] as Kind,
    record: row && { id: row.id, label: readRecord(row, scene.reader).label },
    input,
    signal: call.signal,
  };
  await reveal(address, call);
  refuseIfWithdrawn(call);
  const shown = row && call.registry.catalog().rowById.get(row.id)?.element;
  const highlight = shown && pointOut(shown);
  endLoan();
  // A dialog that fails has approved nothing.
  const answer = await Promise.race([
    (async () => confirm(request))().catch(reportError),
    aborted(call.signal),
  ]);
  highlight?.cancel();
  refuseIfWithdrawn(call);
  if (answer !== true) throw new Refusal("PERMISSION_DENIED", "The person declined.");
  // The page's dialog may take a moment to close, and covers the target until then.
  await reveal(address, call, true);
}
