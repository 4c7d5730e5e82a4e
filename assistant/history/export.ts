import type { Conversation, Entry } from "../../protocol";
import { changeWords, costWords, outcomeWords, questionWords } from "../conversation/evidence";
import { tasksOf } from "../conversation/groups";
import { actionName, recordName } from "../format";
import { countWords } from "../jobs/words";
import { valueText } from "../ui/values";
import { t } from "../words";
import { worded } from "../words/message";

/** A page's or the person's words stay text on one line. */
const plain = (text: string): string => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|~#]/g, "\\$&");

/** An answer stays Markdown, but a viewer must find in it no HTML, no image and no link but to the web. */
const defused = (markdown: string): string =>
  markdown
    .replaceAll("<", "&lt;")
    .replaceAll("![", "!&#91;")
    .replaceAll("]:", "]&#58;")
    .replace(/\]\((?!https?:\/\/)/g, "]&#40;");

const bullets = (lines: (string | undefined)[]): string =>
  lines.flatMap((line) => (line ? [`\n  - ${plain(line.trim())}`] : [])).join("");

const pairs = (values: object = {}): string[] =>
  Object.entries(values).map(([name, value]) => `${name} = ${valueText(value)}`);

function entryMarkdown(entry: Entry, task: Entry[]): string {
  const { step, question, problem, job, row, summary, text = "" } = entry;
  if (step) {
    const subject = [actionName(step), step.record && recordName(step.record), step.origin].filter(Boolean);
    const changes = (step.changes ?? [])
      .map(changeWords)
      .map(({ subject, values }) => `${subject} ${values}`);
    const omitted = step.changesOmitted ? t.step.moreChanges(step.changesOmitted) : undefined;
    const details = bullets([...pairs(step.input), worded(step.message, step.phrase), ...changes, omitted]);
    return `- **${t.step.statuses[step.status]}** ${plain(subject.join(" · "))}${details}`;
  }
  if (question)
    return `- ${plain(questionWords(question, question.answer ?? "expired"))}${bullets(pairs(question.input))}`;
  if (row) {
    return `- **${t.rows.statuses[row.status]}** ${row.record ? plain(recordName(row.record)) : t.rows.line(row.line)}${bullets([...pairs(row.inputs), worded(row.message, row.phrase)])}`;
  }
  if (job) return plain([job.name, ...countWords(job.counts ?? {})].join(" · "));
  if (problem)
    return `> ${plain([worded(problem.message, problem.phrase), worded(problem.hint, problem.hintPhrase)].join(" ").trim())}`;
  if (summary) return `**${outcomeWords(summary, task)}** (${costWords(summary)})`;
  return entry.kind === "request" ? `## ${plain(text)}` : defused(text);
}

export function toMarkdown({ title, entries }: Conversation): string {
  const blocks = tasksOf(entries).flatMap((task) => task.map((entry) => entryMarkdown(entry, task)));
  return `${[`# ${plain(title)}`, ...blocks].join("\n\n")}\n`;
}

export function toExport({ id, title, origins, updatedAt, entries }: Conversation): object {
  return { format: "plingside.conversation/1", id, title, origins, updatedAt, entries };
}
