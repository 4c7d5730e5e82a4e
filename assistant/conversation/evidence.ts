import {
  type Answer,
  type Change,
  type Entry,
  isObject,
  type Question,
  type Step,
  type Summary,
} from "../../protocol";
import { formatDuration, formatNumber, recordName } from "../format";
import { valueText, visible } from "../ui/values";
import { t } from "../words";

/** That a control was set is worth a line only when the page shows nothing better. */
export function tellingChanges({ changes: all = [], message }: Step): Change[] {
  // A refusal's message is the page's own words already.
  const changes = all.filter(
    ({ kind, to }) => !(["feedback", "prompt"].includes(kind) && to === message && to),
  );
  const telling = changes.filter(({ kind, to }) => kind !== "control" || to !== undefined);
  return telling.length > 0 ? telling : changes;
}

/** An old and a new value. Of two objects, only the keys that differ. */
function movement(from: unknown, to: unknown): string {
  if (isObject(from) && isObject(to)) {
    const differs = (key: string): boolean => JSON.stringify(from[key]) !== JSON.stringify(to[key]);
    const keys = Object.keys({ ...from, ...to }).filter(differs);
    return keys.map((key) => `${visible(key)} ${movement(from[key], to[key] ?? null)}`).join(", ");
  }
  return [from, to]
    .filter((value) => value !== undefined)
    .map(valueText)
    .join(" → ");
}

/** Puts one piece of evidence in words: what it is about, and the values where it has some. */
export function changeWords({ kind, record, name = "", from, to }: Change): {
  subject: string;
  values: string;
} {
  const about = visible(name);
  const row = record ? recordName(record) : "";
  const moved = movement(from, to);
  const field = about && moved ? `${about}: ${moved}` : about || moved;
  switch (kind) {
    case "added":
    case "removed":
      return { subject: t.changes[kind](row), values: "" };
    case "entered":
    case "left":
      return { subject: t.changes[kind](record ? `“${row}”` : t.changes.rows(Number(to))), values: "" };
    case "request":
      return { subject: t.changes.request[name] ?? about, values: moved };
    case "dialog":
    case "tab":
      return { subject: t.changes[kind][name] ?? about, values: "" };
    case "prompt":
      return { subject: t.changes.prompt[name]?.(moved) ?? field, values: "" };
    case "download":
      return { subject: t.changes.download, values: "" };
    case "updated":
      return { subject: row, values: field };
    case "feedback":
      return { subject: t.changes.feedback(valueText(to)), values: "" };
    case "page":
      return { subject: moved ? t.changes.page : t.changes.otherPage, values: moved };
    case "scrolled":
      return { subject: t.changes.scrolled(about), values: "" };
    case "actions":
      return { subject: t.changes.actions, values: [to ?? []].flat().map(valueText).join(", ") };
    case "control":
      return { subject: moved ? t.changes.holds : t.changes.control, values: moved || about };
    default:
      return { subject: t.changes.state, values: field };
  }
}

const FAILED_PART_WAY = ["VALUE_NOT_HELD", "STEP_FAILED", "EXPECTATION_FAILED"];

/** What a task did to the page. A step that may have left a trace forbids saying that nothing changed. */
export function outcomeWords({ outcome, writes }: Summary, task: Entry[]): string {
  const unsure = task.some(
    ({ step }) => step?.status === "unknown" || (writes === 0 && FAILED_PART_WAY.includes(step?.code ?? "")),
  );
  const changed = writes > 0 ? t.summary.changed(writes) : t.summary.unchanged;
  const isAsking = /[?？؟]\W*$/.test(task.findLast(({ kind }) => kind === "answer")?.text ?? "");
  const waiting = outcome === "waiting" && (isAsking ? t.summary.asked : t.summary.unsent);
  const evidence = unsure ? t.summary.unsure : waiting || changed;
  return outcome === "answered" ? evidence : `${t.summary.outcomes[outcome]} · ${evidence}`;
}

export function costWords({ steps, inputTokens, outputTokens, durationMs }: Summary): string {
  const tokens =
    inputTokens + outputTokens > 0
      ? t.summary.tokens(formatNumber(inputTokens), formatNumber(outputTokens))
      : t.summary.noTokens;
  return [t.summary.steps(steps), tokens, formatDuration(durationMs)].join(" · ");
}

export function questionWords(question: Question, answer: Answer): string {
  if (question.kind === "input") {
    const missing = visible(question.form?.missing.join(", ") ?? "");
    return t.question.answered(answer === "yes" ? t.question.filled : t.question.notFilled, missing);
  }
  if (question.kind === "continue") {
    return t.question.answered(
      answer === "yes" ? t.question.keptGoing : t.question.endedHere,
      t.summary.steps(question.steps ?? 0),
    );
  }
  const subject = {
    site: question.origin,
    share: question.origin,
    approval: [
      question.capability,
      question.record && recordName(question.record),
      question.batch && t.actions.rows(question.batch.records.length - (question.without?.length ?? 0)),
    ]
      .filter(Boolean)
      .join(" · "),
  }[question.kind];
  return t.question.answered(t.question.answers[answer], subject);
}
