import type { JSX } from "preact";
import { StepCard } from "../../assistant/conversation/step-card";
import { Empty, SmallButton } from "../../assistant/parts/items";
import { language } from "../../assistant/ui/language";
import { visible } from "../../assistant/ui/values";
import type { Step, Timings } from "../../protocol";
import { calls, clearCalls } from "./state/calls";
import { imported } from "./state/page";
import { t } from "./words";

const STAGES = ["validate", "approve", "reveal", "run", "settle"] as const;

const inMs = (ms = 0): string => `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
const totalOf = (timings: Timings = {}): number =>
  STAGES.reduce((sum, stage) => sum + (timings[stage] ?? 0), 0);

function Stages({ timings }: { timings: Timings }): JSX.Element {
  const total = totalOf(timings);
  let start = 0;
  return (
    <dl class="stages">
      {STAGES.map((stage) => {
        const width = (100 * (timings[stage] ?? 0)) / total;
        start += width;
        return (
          <div key={stage} data-stage={stage}>
            <dt>{t.stages[stage]}</dt>
            <dd class="track">
              {width > 0 && <i style={{ left: `${start - width}%`, width: `${width}%` }} />}
            </dd>
            <dd>{timings[stage] === undefined ? "–" : inMs(timings[stage])}</dd>
          </div>
        );
      })}
    </dl>
  );
}

export function CallView({ step }: { step: Step }): JSX.Element {
  return (
    <div class="call">
      <StepCard step={step} showSite={false} />
      {step.timings && <Stages timings={step.timings} />}
    </div>
  );
}

export function TimelineView(): JSX.Element {
  if (calls.value.length === 0) {
    return <Empty icon="clock" {...t.noCalls} />;
  }
  return (
    <div class="sheet-of stack">
      {!imported.value && (
        <div class="buttons">
          <p class="muted grow">{t.newestFirst}</p>
          <SmallButton onClick={clearCalls}>{t.clear}</SmallButton>
        </div>
      )}
      {calls.value.toReversed().map(({ at, step }) => (
        <article key={`${at} ${step.capability} ${step.record?.id}`} class="stack tight">
          <h2 class="row">
            <span class="name grow clip">
              {visible([step.capability, step.record?.id].filter(Boolean).join("@"))}
            </span>
            <span class="note">
              {new Date(at).toLocaleTimeString(language.value)}{" "}
              {step.timings && `· ${inMs(totalOf(step.timings))}`}
            </span>
          </h2>
          <CallView step={step} />
        </article>
      ))}
    </div>
  );
}
