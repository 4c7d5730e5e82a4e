import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { SmallButton } from "../../assistant/parts/items";
import { Alert } from "../../assistant/parts/problem";
import { Icon } from "../../assistant/ui/icon";
import { useLoaded } from "../../assistant/ui/use-call";
import { visible } from "../../assistant/ui/values";
import type { Finding, Undeclared } from "../../protocol";
import { DIALECTS, type Dialect, declarationFor } from "./declaration";
import { check, checked } from "./state/findings";
import { imported, pageKey } from "./state/page";
import { pointsAt } from "./state/pointing";
import { t, wordedFinding } from "./words";

const TONES = { error: "bad", warning: "warn", info: "plain" };

const dialect = signal<Dialect>("Markup");

const pointsAtElement = ({ page, element }: Finding | Undeclared) =>
  pointsAt(element && page === pageKey.value ? { element } : undefined);

function FindingView({ finding }: { finding: Finding }): JSX.Element {
  const { rule, severity, message, phrase, element, fix, fixPhrase } = finding;
  return (
    <li class="card stack tight" data-rule={rule} {...pointsAtElement(finding)}>
      <p class="buttons">
        <span class={`badge tone-${TONES[severity]}`}>{t.severities[severity]}</span>
        <strong class="name">{rule}</strong>
        {element && <code class="muted">{visible(element)}</code>}
      </p>
      <p>{visible(wordedFinding(message, phrase))}</p>
      <p class="muted">{t.fix(visible(wordedFinding(fix, fixPhrase)))}</p>
    </li>
  );
}

function ControlView({ control }: { control: Undeclared }): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string>();
  const text = declarationFor(control, dialect.value);
  const copy = (): void => {
    // DevTools does not let its panels use navigator.clipboard.
    if (code.current) getSelection()?.selectAllChildren(code.current);
    if (document.execCommand("copy")) setCopied(text);
  };
  return (
    <li class="card stack tight" data-undeclared {...pointsAtElement(control)}>
      <p class="buttons">
        <strong>{visible(control.name)}</strong>
        <code class="muted">{visible(control.element)}</code>
        {!!control.count && <span class="badge">{t.inRows(control.count)}</span>}
      </p>
      <p class="row">
        <code class="grow declaration" ref={code}>
          {text}
        </code>
        <SmallButton onClick={copy}>{copied === text ? t.copied : t.copy}</SmallButton>
      </p>
    </li>
  );
}

function UndeclaredList({ controls }: { controls: Undeclared[] }): JSX.Element {
  return (
    <section class="stack tight">
      <div class="buttons">
        <h2 class="grow">{t.undeclared}</h2>
        <select
          class="input compact"
          aria-label={t.dialect}
          value={dialect.value}
          onChange={(event) => {
            dialect.value = event.currentTarget.value as Dialect;
          }}
        >
          {Object.keys(DIALECTS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      <ul class="stack tight">
        {controls.map((control) => (
          <ControlView key={`${control.page} ${control.element}`} control={control} />
        ))}
      </ul>
    </section>
  );
}

export function FindingsView(): JSX.Element {
  const { problem, reload } = useLoaded(
    `${pageKey.value} ${!imported.value}`,
    async () => imported.value ?? check(),
  );
  const { findings, undeclared = [] } = checked.value ?? {};
  return (
    <div class="sheet-of stack">
      <div class="buttons">
        <p class="row grow" role="status">
          {findings?.length === 0 && <Icon name="check" />}
          {findings ? t.findings(findings.length) : !problem && t.checking}
        </p>
        {!imported.value && <SmallButton onClick={reload}>{t.checkAgain}</SmallButton>}
      </div>
      <Alert problem={problem} />
      <ul class="stack tight" hidden={!findings?.length}>
        {findings?.map((finding) => (
          <FindingView key={JSON.stringify(finding)} finding={finding} />
        ))}
      </ul>
      {undeclared.length > 0 && <UndeclaredList controls={undeclared} />}
    </div>
  );
}
