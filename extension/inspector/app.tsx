import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { PendingQuestion } from "../../assistant/conversation/question-card";
import { Empty, SmallButton } from "../../assistant/parts/items";
import { Alert } from "../../assistant/parts/problem";
import { Icon } from "../../assistant/ui/icon";
import { visible } from "../../assistant/ui/values";
import { hasCode } from "../../protocol/problem";
import { CompareView } from "./compare";
import { FindingsView } from "./findings";
import { PromptView } from "./prompt";
import { assistant } from "./state/assistant";
import { trial } from "./state/calls";
import { imported, moment, obstacle, page, refresh } from "./state/page";
import { picked } from "./state/pointing";
import { TimelineView } from "./timeline";
import { Toolbar } from "./toolbar";
import { TraceView } from "./trace";
import { TreeView } from "./tree/view";
import { t } from "./words";

const { report, trouble } = assistant;

const VIEWS = ["Tree", "Findings", "Prompt", "Timeline", "Compare", "Trace"] as const;
const view = signal<(typeof VIEWS)[number]>("Tree");

function showTree(): void {
  view.value = "Tree";
}

effect(() => {
  if (picked.value) showTree();
});

function Consent({ origin }: { origin: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon name="globe" />
      <h2>{t.consent.title(origin)}</h2>
      <p class="muted">{t.consent.text}</p>
      <button
        type="button"
        class="button primary"
        onClick={() => assistant.settings.allowSite(origin).then(refresh, report)}
      >
        {t.consent.allow}
      </button>
    </div>
  );
}

/** What stands in the way of every view that needs the page. */
function Obstacle(): JSX.Element | undefined {
  if (imported.value) return undefined;
  if (!page.value) {
    return view.value === "Findings" ? undefined : <Empty icon="page" {...t.noRuntime} />;
  }
  if (hasCode(obstacle.value, "site_not_allowed")) return <Consent origin={page.value.origin} />;
  if (!obstacle.value && moment.value) return undefined;
  return (
    <div class="sheet-of">
      <Alert problem={obstacle.value} />
    </div>
  );
}

function CurrentView(): JSX.Element {
  if (view.value === "Trace") return <TraceView onImported={showTree} />;
  // The timeline outlives a navigation.
  if (view.value === "Timeline") return <TimelineView />;
  const View = { Tree: TreeView, Findings: FindingsView, Prompt: PromptView, Compare: CompareView }[
    view.value
  ];
  return Obstacle() ?? <View />;
}

function closeTrace(): void {
  imported.value = undefined;
}

function dismiss(): void {
  trouble.value = undefined;
}

export function App(): JSX.Element {
  const { conversation = "", asking } = trial.value ?? {};
  return (
    <div class="assistant">
      <Toolbar views={VIEWS} view={view} />
      <aside class="banner" aria-label={t.notices} aria-live="polite">
        {imported.value && (
          <p class="row">
            <span class="grow">{t.traceOf(visible(imported.value.origin), imported.value.hasValues)}</span>
            <SmallButton onClick={closeTrace}>{t.backToPage}</SmallButton>
          </p>
        )}
        <Alert problem={trouble.value} onDismiss={dismiss} />
        {asking?.question && (
          <PendingQuestion conversation={conversation} seq={asking.seq} question={asking.question} />
        )}
      </aside>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <main class="scroller" tabIndex={0} key={view.value}>
        <CurrentView />
      </main>
    </div>
  );
}
