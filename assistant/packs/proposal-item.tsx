import type { JSX } from "preact";
import type { PackRule } from "../../protocol";
import { visible } from "../ui/values";
import type { Lesson } from "./lesson";
import { isNeeded, type Proposal, tick } from "./proposals";
import { words } from "./words";

type NameKey = "desc" | "param" | "field" | "state";

/** The key that holds what the person may rename, and what kind of thing it names. */
function nameKeyOf({ tool, param, field, state }: PackRule): [NameKey?, string?] {
  const { input, field: fieldWord, value } = words.teach;
  return tool
    ? ["desc"]
    : param
      ? ["param", input]
      : field
        ? ["field", fieldWord]
        : state
          ? ["state", value]
          : [];
}

function titleOf({ rule, inner }: Proposal): string {
  const [key] = nameKeyOf(rule);
  if (rule.record)
    return words.teach.list(
      inner
        .flatMap((one) => one.rule.field ?? [])
        .slice(0, 3)
        .join(", "),
    );
  const name = key && rule[key];
  return visible(
    typeof name === "string"
      ? name
      : rule.severity
        ? `${words.teach.message} (${rule.severity})`
        : rule.select,
  );
}

interface Props {
  lesson: Lesson;
  /** The proposal, after those that it is in. */
  path: Proposal[];
  onMark: (path: Proposal[]) => void;
}

function Editor({ lesson, proposal }: { lesson: Lesson; proposal: Proposal }): JSX.Element {
  void lesson.edits.value;
  const [{ rule }, [key = "desc"], title] = [proposal, nameKeyOf(proposal.rule), titleOf(proposal)];
  const change = (now: Partial<PackRule>): void => lesson.edit(() => Object.assign(rule, now));
  // The name of an input goes to providers, which take few characters in one.
  const tidy = (text: string): string => (key === "param" ? text.replace(/[^\w-]+/g, "_") : text);
  return (
    <>
      <input
        class="input grow"
        aria-label={words.teach.rename(title)}
        value={rule[key] as string}
        maxLength={key === "desc" ? 300 : 64}
        onChange={({ currentTarget }) => change({ [key]: tidy(currentTarget.value.trim()) || rule[key] })}
      />
      {rule.tool && (
        <select
          class="input risk"
          aria-label={words.teach.risk(title)}
          value={rule.kind ?? "write"}
          onChange={({ currentTarget }) => change({ kind: currentTarget.value as PackRule["kind"] })}
        >
          {Object.entries(words.teach.kinds).map(([kind, label]) => (
            <option key={kind} value={kind}>
              {label}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

export function ProposalItem({ lesson, path, onMark }: Props): JSX.Element {
  void lesson.edits.value;
  const proposal = path.at(-1) as Proposal;
  const [{ rule, isTicked, inner }, title] = [proposal, titleOf(proposal)];
  const [key, kind] = nameKeyOf(rule);
  const isEditable = isTicked && key && typeof rule[key] === "string";
  const tone = { read: "plain", write: "accent", danger: "bad" }[rule.kind ?? "write"];
  return (
    <li class="proposal">
      <div class="row" onPointerEnter={() => onMark(path)} onFocusIn={() => onMark(path)}>
        <label class={`choice ${isEditable ? "" : "grow"}`}>
          <input
            type="checkbox"
            checked={isTicked}
            disabled={isNeeded(path)}
            aria-label={words.teach.use(title)}
            onChange={({ currentTarget }) => lesson.edit(() => tick(path, currentTarget.checked))}
          />
          {!isEditable && <span class="grow clip">{title}</span>}
        </label>
        {isEditable && <Editor lesson={lesson} proposal={proposal} />}
        {kind && <span class="note">{kind}</span>}
        {rule.tool && !isEditable && (
          <span class={`badge tone-${tone}`}>{words.teach.kinds[rule.kind ?? "write"]}</span>
        )}
      </div>
      {inner.length > 0 && (isTicked || rule.record) && (
        <ul>
          {inner
            .filter((one) => isTicked || one.rule.tool)
            .map((one) => (
              <ProposalItem key={one} lesson={lesson} path={[...path, one]} onMark={onMark} />
            ))}
        </ul>
      )}
    </li>
  );
}
