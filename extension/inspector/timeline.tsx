import type { JSX } from "preact";
import type { Step, Timings } from "../../protocol";
import { StepCard } from "../sidepanel/conversation/step-card";
import { Empty, SmallButton } from "../sidepanel/parts/items";
import { visible } from "../ui/values";
import { calls, clearCalls } from "./state/calls";
import { imported } from "./state/page";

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
        const share = (100 * (timings[stage] ?? 0)) / total;
        start += share;
        return (
          <div key={stage} data-stage={stage}>
            <dt>{stage}</dt>
            <dd class="track">
              {share > 0 && <i style={{ left: `${start - share}%`, width: `${share}%` }} />}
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
    const text = "Calls in this tab appear here, from the assistant, a recipe, an MCP client or the tree.";
    return <Empty icon="clock" title="No calls yet" text={text} />;
  }
  return (
    <div class="sheet-of stack">
      {!imported.value && (
        <div class="buttons">
          <p class="muted grow">Newest first.</p>
          <SmallButton onClick={clearCalls}>Clear</SmallButton>
        </div>
      )}
      {calls.value.toReversed().map(({ at, step }) => (
        <article key={`${at} ${step.capability} ${step.record?.id}`} class="stack tight">
          <h2 class="row">
            <span class="name grow clip">
              {visible([step.capability, step.record?.id].filter(Boolean).join("@"))}
            </span>
            <span class="note">
              {new Date(at).toLocaleTimeString()} {step.timings && `· ${inMs(totalOf(step.timings))}`}
            </span>
          </h2>
          <CallView step={step} />
        </article>
      ))}
    </div>
  );
}
