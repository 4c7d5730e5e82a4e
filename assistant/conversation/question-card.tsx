import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Answer, Question, Reason } from "../../protocol";
import { useAssistant } from "../context";
import { actionName, recordName, shortHash } from "../format";
import { BatchRows } from "../jobs/batch";
import { EffectBadge } from "../ui/effect-badge";
import { Icon } from "../ui/icon";
import { onSingleClick } from "../ui/keys";
import { Values, visible } from "../ui/values";
import { t } from "../words";
import { questionWords } from "./evidence";
import { InputForm } from "./input-form";

/** Exactly what would be sent, and where. */
function IntentFacts({ question }: { question: Question }): JSX.Element {
  const { placeOf, tabName, showTab, activeTab, originsOf } = useAssistant().tabs;
  const { origin, capability, record, tab, pack, input = {} } = question;
  return (
    <div class="facts">
      <dl class="values">
        <dt>{t.question.site}</dt>
        <dd>{origin}</dd>
        {tab !== undefined &&
          originsOf(tab).includes(origin) &&
          (placeOf(tab) || tab !== activeTab.value) && (
            <>
              <dt>{t.question.tab}</dt>
              <dd>
                <button type="button" class="link" title={t.show} onClick={() => showTab(tab)}>
                  {tabName(tab)}
                </button>
              </dd>
            </>
          )}
        {pack && (
          <>
            <dt>{t.packs.one}</dt>
            <dd>
              {visible(pack.name)} <code class="muted">{shortHash(pack)}</code>
            </dd>
          </>
        )}
        {capability && (
          <>
            <dt>{t.question.action}</dt>
            <dd>
              <code>{visible(capability)}</code>
            </dd>
          </>
        )}
        {record && (
          <>
            <dt>{t.question.record}</dt>
            <dd>
              <strong>{recordName(record)}</strong>{" "}
              {record.label && <code class="muted">{visible(record.id)}</code>}
            </dd>
          </>
        )}
      </dl>
      {Object.keys(input).length > 0 && (
        <div class="stack tight">
          <p class="note">{t.question.input}</p>
          <Values of={input} />
        </div>
      )}
    </div>
  );
}

export function SiteFacts({ origin }: { origin: string }): JSX.Element {
  const { status } = useAssistant().settings;
  const model = status.value?.model;
  return (
    <>
      <p class="facts">
        <strong>{origin}</strong>
      </p>
      <p class="muted">{t.question.siteMeans(model && URL.parse(model.baseUrl)?.host)}</p>
    </>
  );
}

function ActionLine({ question }: { question: Question }): JSX.Element {
  return (
    <p class="row">
      <span class="grow">{actionName(question)}</span>
      {question.effect && <EffectBadge effect={question.effect} />}
    </p>
  );
}

interface FactsProps {
  question: Question;
  /** The rows of a batch that are left out. */
  without?: ReadonlySet<string>;
  onUntick?: (without: Set<string>) => void;
}

function Facts({ question, without = new Set(question.without), onUntick }: FactsProps): JSX.Element {
  const { kind, reasons = [], sources = [] } = question;
  if (kind === "site") return <SiteFacts origin={question.origin} />;
  if (kind === "continue") return <p class="muted">{t.question.stepsTaken(question.steps ?? 0)}</p>;
  const about: Partial<Record<Reason, unknown[]>> = {
    crossOrigin: sources,
    guess: question.guessed,
    many: [question.steps],
    rows: [question.rows],
  };
  const why = kind === "share" ? (["crossOrigin"] as const) : reasons;
  return (
    <>
      {question.description && <ActionLine question={question} />}
      <IntentFacts question={question} />
      {question.batch && <BatchRows batch={question.batch} without={without} onChange={onUntick} />}
      {why.map((reason) => (
        <p key={reason} class="note">
          {(question.batch && t.batch.reasons[reason]) ||
            (reason === "page" && question.pack && !question.pack.managed && t.packs.asks) ||
            t.question.reasons[reason](visible(about[reason]?.join(", ") ?? ""))}
        </p>
      ))}
    </>
  );
}

interface PendingProps {
  conversation: string;
  seq: number;
  question: Question;
  disabled?: boolean;
}

/** The card never takes the focus, so that a key meant for the composer cannot answer it. */
export function PendingQuestion({ conversation, seq, question, disabled }: PendingProps): JSX.Element {
  const { host, report } = useAssistant();
  const { focusComposer } = useAssistant().focus;
  const { highlight } = useAssistant().tabs;
  const heading = useId();
  const [sent, setSent] = useState(false);
  const { batch } = question;
  const { unticked } = useAssistant().conversation;
  const key = `${conversation} ${seq}`;
  const without = new Set(unticked.value[key] ?? batch?.repeats);
  const setWithout = (ids: Set<string>): void => {
    unticked.value = { ...unticked.value, [key]: [...ids] };
  };
  const words = t.question.kinds[question.kind];
  const { page, id } = question.record ?? {};
  useEffect(() => {
    if (!page) return;
    highlight(page, id);
    return () => highlight(page);
  }, [page, id, highlight]);
  const harmful = question.effect === "destructive";
  const send = (answer: Answer, input?: Record<string, unknown>): void => {
    setSent(true);
    focusComposer();
    host
      .call("question/answer", { conversation, seq, answer, input, without: batch && [...without] })
      .catch((error: unknown) => {
        setSent(false);
        report(error);
      });
  };
  const button = (answer: Answer, label: string, look: string): JSX.Element => (
    <button
      type="button"
      class={`button ${look}`}
      disabled={sent || disabled || (answer === "yes" && without.size === batch?.records.length)}
      onClick={onSingleClick(() => send(answer))}
    >
      {label}
    </button>
  );
  return (
    <fieldset
      class={`question card tone-${harmful ? "bad" : "accent"}`}
      data-entry="question"
      aria-labelledby={heading}
    >
      <h2 id={heading} class="row">
        <Icon name={question.kind === "site" ? "globe" : question.form ? "pencil" : "shield"} />
        {batch
          ? t.batch.title(batch.records.length - without.size)
          : question.earlier
            ? t.question.again
            : words.title}
      </h2>
      {question.form ? (
        <>
          <ActionLine question={question} />
          <InputForm question={question} form={question.form} onFilled={(input) => send("yes", input)}>
            <button type="submit" class="button primary" disabled={sent || disabled}>
              {words.yes}
            </button>
            {button("no", words.no, "")}
          </InputForm>
        </>
      ) : (
        <>
          <Facts question={question} without={without} onUntick={setWithout} />
          <div class="buttons">
            {button("yes", words.yes, harmful ? "danger" : "primary")}
            {button("no", words.no, "")}
            {question.offerAlways && button("always", t.question.always, "quiet")}
          </div>
        </>
      )}
    </fieldset>
  );
}

export function QuestionCard({ seq, question }: { seq: number; question: Question }): JSX.Element | null {
  const { conversationId, lost } = useAssistant().conversation;
  const { waitingClients } = useAssistant().sharing;
  const conversation = conversationId.value;
  const answer = question.answer ?? (lost.value ? "expired" : undefined);
  if (!answer) {
    // An MCP client's question is shown above the screen, with the client's name.
    const above = waitingClients.value.some((client) => client.conversation === conversation);
    return above ? null : <PendingQuestion conversation={conversation} seq={seq} question={question} />;
  }
  return (
    <details class="answered" data-entry="question" data-answer={answer}>
      <summary class="row note">
        <Icon name={answer === "no" || answer === "expired" ? "ban" : question.form ? "pencil" : "shield"} />
        <span class="clip">{questionWords(question, answer)}</span>
        <Icon name="chevron" />
      </summary>
      <div class="card stack tight">
        <Facts question={question} />
      </div>
    </details>
  );
}
