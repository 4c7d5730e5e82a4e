import * as LIMIT from "../limits.ts";
import { type Action, toolOf } from "../registry/model.ts";
import { readRecord } from "../registry/records.ts";
import type { Risk } from "../registry/risk.ts";
import { readState } from "../surface/context.ts";
import { readFeedback } from "../surface/feedback.ts";
import { Scene } from "../surface/scene.ts";
import type { Subject } from "./carry-out.ts";
import { observe } from "./changes.ts";
import { CollectionWatch, type Held } from "./held.ts";

/** Our runtime's page, from the moment before an action. */
export function subjectOf(scene: Scene, risk: Risk, action?: Action, held?: Held): Subject {
  const { registry, reader } = scene;
  const before = observe(scene, action);
  const watch = new CollectionWatch(scene, held);
  const rows = action?.row ? [action.row] : scene.rows.slice(0, LIMIT.RECORDS);
  return {
    reader,
    risk,
    before,
    settleTimeout: registry.options.settleTimeout,
    messages: registry.options.messages,
    isUnseen: held?.action !== undefined && !toolOf(held.action).steps,
    observe() {
      const now = new Scene(registry, true);
      return watch.mend(before, observe(now, undefined, before), now);
    },
    refresh: () => watch.refresh(),
    feedback: () => readFeedback(new Scene(registry)),
    // Through the old catalog, since a new one is slow to build. A value whose element was replaced seems unchanged.
    values: () => ({
      state: readState(scene),
      fields: rows.map((row) => readRecord(watch.latest() ?? row, reader).fields),
    }),
  };
}
