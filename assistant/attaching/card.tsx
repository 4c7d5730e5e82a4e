import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sighting } from "../../protocol";
import { useAssistant } from "../context";
import { SiteFacts } from "../conversation/question-card";
import { ManagedNotice } from "../parts/managed";
import { Alert } from "../parts/problem";
import { Icon } from "../ui/icon";
import { useAttempts } from "../ui/use-call";
import { t } from "../words/panel";

function ForDevelopers(): JSX.Element {
  return (
    <p class="note">
      {t.attaching.bridge} <code>plingside/bridge</code>
    </p>
  );
}

function Failure({ text, onRetry }: { text: string; onRetry: () => void }): JSX.Element {
  return (
    <div class="notice tone-warn" role="alert">
      <Icon name="alert" />
      <div class="grow stack tight">
        <strong>{text}</strong>
        <ForDevelopers />
        <div class="buttons">
          <button type="button" class="button small" onClick={onRetry}>
            {t.retry}
          </button>
        </div>
      </div>
    </div>
  );
}

/** A site's switch, under what the person must know before turning it on. */
export function AttachCard({ sighting: { origin, state } }: { sighting: Sighting }): JSX.Element {
  const { whyOff, whyBlocked, isAllowed, permissions, setAttach } = useAssistant().settings;
  const { problem, attempt, busy } = useAttempts();
  const [wanted, setWanted] = useState(false);
  if (state === "optedOut") {
    return (
      <div class="notice">
        <Icon name="ban" />
        <div class="grow stack tight">
          <strong>{t.attaching.optedOut}</strong>
          <ForDevelopers />
        </div>
      </div>
    );
  }
  const off = whyBlocked({ origin }) ?? whyOff("allowAttach");
  if (off) return <ManagedNotice off={off} />;
  const isOn = busy
    ? wanted
    : (permissions.value?.sites.some((site) => site.origin === origin && site.attach) ?? false);
  const turn = (attach: boolean): void => {
    setWanted(attach);
    attempt(() => setAttach(origin, attach));
  };
  const hasFailed = state === "unreachable" || state === "unknownShape";
  return (
    <div class="stack">
      {hasFailed && <Failure text={t.attaching[state]} onRetry={() => turn(true)} />}
      <div class="card stack attach">
        <div id="attach-terms" class="stack">
          {isAllowed({ origin }) ? (
            <p class="facts">
              <strong>{origin}</strong>
            </p>
          ) : (
            <SiteFacts origin={origin} />
          )}
          <ul class="stack tight">
            <li class="tone-warn">
              <Icon name="alert" />
              {t.attaching.skipped}
            </li>
            <li class="tone-good">
              <Icon name="shield" />
              {t.attaching.kept}
            </li>
          </ul>
        </div>
        <label class="choice">
          <input
            type="checkbox"
            checked={isOn}
            aria-describedby="attach-terms"
            onChange={(event) => turn(event.currentTarget.checked)}
          />
          <strong class="grow">{t.attaching.connect}</strong>
        </label>
        {isOn && !hasFailed && (
          <p class="note" role="status">
            {state === "attached" ? t.attaching.connected : t.attaching.connecting}
          </p>
        )}
      </div>
      <Alert problem={problem} />
    </div>
  );
}
