import type {
  ActionRef,
  After,
  Capability,
  Changed,
  Feedback,
  PageIdentity,
  PageRecord,
} from "../../protocol/index.ts";
import { fingerprint } from "../dom/controls.ts";
import * as LIMIT from "../limits.ts";
import { type Action, idOf, type RecordContent, type Row, toolOf } from "../registry/model.ts";
import type { Reader } from "../registry/reader.ts";
import type { Risk } from "../registry/risk.ts";
import { targetOf } from "../registry/target.ts";
import { survey } from "../surface/capabilities.ts";
import { pageIdentity, readState } from "../surface/context.ts";
import { readFeedback } from "../surface/feedback.ts";
import { describeRecord, readAll } from "../surface/records.ts";
import type { Scene } from "../surface/scene.ts";
import type { Outcome } from "./call.ts";
import type { News } from "./news.ts";
import type { Ending } from "./settle.ts";

const MOST_CAPABILITIES = 8;
const MOST_RECORDS = 12;

/** What an agent could know of a page at one moment. */
export interface Observation {
  page: PageIdentity;
  /** Those of inactive regions too: a dialog that opens removes no record. */
  records: Map<string, RecordContent>;
  /** The ids of the records that an agent may see. */
  active: Set<string>;
  capabilities: Capability[];
  state: Record<string, unknown>;
  feedback: Feedback[];
  action: ActionRef;
  /** Is asked only about the records that are here. */
  recordOf(id: string): PageRecord | undefined;
  control?: { element: Element; value: string };
}

/** A result describes only the capabilities that `earlier` lacks, so the others are not looked at closely. */
export function observe(scene: Scene, action?: Action, earlier?: Observation): Observation {
  const element = action && targetOf(action);
  return {
    records: readAll(scene),
    active: new Set(scene.rows.map(({ id }) => id)),
    state: readState(scene),
    page: pageIdentity(scene),
    feedback: readFeedback(scene),
    capabilities: survey(scene, [], undefined, (id) => !earlier || offers(earlier, id)).capabilities,
    action: {
      id: action ? idOf(action) : "",
      description: action ? scene.reader.text(toolOf(action).desc, LIMIT.DESCRIPTION) : "",
    },
    recordOf: (id) => describeRecord(scene.catalog.rowById.get(id) as Row, scene),
    control: element ? { element, value: fingerprint(element) } : undefined,
  };
}

const offers = ({ capabilities }: Observation, wanted: string) =>
  capabilities.some(({ id }) => id === wanted);
const differs = (a: unknown, b: unknown) => a !== b && JSON.stringify(a) !== JSON.stringify(b);
const first = <T>(list: T[]) => list.slice(0, LIMIT.CHANGES);
const ifAny = <T>(list: T[]) => (list.length > 0 ? first(list) : undefined);

const changedKeys = (a: Record<string, unknown>, b: Record<string, unknown>) =>
  Object.keys({ ...a, ...b }).filter((key) => differs(a[key], b[key]));

function recordChanges(before: Observation, now: Observation) {
  const added = [...now.active].filter((id) => !before.records.has(id));
  const removed = [...before.records.keys()].filter((id) => !now.records.has(id));
  const updated: { id: string; fields: string[] }[] = [];
  for (const [id, { label, fields }] of now.records) {
    const old = before.records.get(id);
    if (!old || old.fields === fields || !now.active.has(id)) continue;
    const names = changedKeys(old.fields, fields);
    if (names.length > 0 || old.label !== label) updated.push({ id, fields: names });
  }
  return { added, removed, updated };
}

/** Words the result of an action, from two observations. */
export function compare(
  before: Observation,
  now: Observation,
  ending: Ending,
  risk: Risk,
  reader: Reader,
  news: News,
): Outcome {
  const { added, removed, updated } = recordChanges(before, now);
  const listed = { added: first(added), removed: first(removed), updated: first(updated) };
  const count = (lists: object) => Object.values(lists).flat().length;
  const total = count([added, removed, updated]);
  const came = now.capabilities.filter(({ id }) => !offers(before, id));
  const went = before.capabilities.filter(({ id }) => !offers(now, id));
  const ids = (list: { id: string }[]) => first(list).map(({ id }) => id);
  const { control } = before;
  const keys = changedKeys(before.state, now.state);
  const reading = ending.readBack?.();

  const changes: Omit<Changed, "observed"> = {
    page: differs(before.page, now.page) ? now.page : undefined,
    records: total > 0 ? { ...listed, omitted: total - count(listed) || undefined } : undefined,
    actions: came.length + went.length > 0 ? { added: ids(came), removed: ids(went) } : undefined,
    state: ifAny(keys),
    controls: control && fingerprint(control.element) !== control.value ? [before.action.id] : undefined,
  };
  const said = news.among(now.feedback, !Object.values(changes).some(Boolean) && !ending.navigating);
  changes.feedback = ifAny(said.filter((item) => !reading || !news.isOfOtherField(item)));
  const isReordered = total === 0 && differs([...before.records.keys()], [...now.records.keys()]);
  const observed = Object.values(changes).some(Boolean) || isReordered || ending.navigating === true;

  const touched = [...added, ...updated.map(({ id }) => id)];
  const rows = touched.slice(0, MOST_RECORDS).flatMap((id) => now.recordOf(id) ?? []);
  const after: After = {
    capabilities: ifAny(came.slice(0, MOST_CAPABILITIES)),
    records: ifAny(rows),
    state: keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, now.state[key] ?? null])) : undefined,
    capabilitiesOmitted: Math.max(0, came.length - MOST_CAPABILITIES) || undefined,
    recordsOmitted: touched.length - rows.length || undefined,
  };
  const { data, expect, unsettled, navigating, confirmed } = ending;
  // A function that gives nothing may have returned early, and so has not said that it did anything.
  const returned = (data !== undefined && data !== null) || (confirmed && !expect) || undefined;
  let warning: string | undefined;
  if (!observed && risk.kind > 0 && !confirmed && !returned && !reading?.holds)
    warning = "The action ran, but nothing that the page declares changed.";
  if (unsettled)
    warning = "The action ran, but work that it started had not finished. Look at the page again.";
  return {
    result: {
      ok: true,
      action: before.action,
      data: reader.copy(data, LIMIT.DATA, before.action.id),
      expect: expect && reader.copy(expect, LIMIT.DATA, before.action.id),
      warning,
      changed: { observed, ...changes },
      unsettled,
      navigating,
      returned,
      control: reading && { ...reading, value: reader.copy(reading.value, LIMIT.STATE, before.action.id) },
    },
    after: Object.values(after).some(Boolean) ? after : undefined,
  };
}
