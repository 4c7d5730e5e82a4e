import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { PendingQuestion } from "../sidepanel/conversation/question-card";
import { Empty, SmallButton } from "../sidepanel/parts/items";
import { Alert } from "../sidepanel/parts/problem";
import { report, trouble } from "../sidepanel/state/host";
import { allowSite } from "../sidepanel/state/settings";
import { Icon } from "../ui/icon";
import { visible } from "../ui/values";
import { CompareView } from "./compare";
import { FindingsView } from "./findings";
import { PromptView } from "./prompt";
import { trial } from "./state/calls";
import { imported, moment, obstacle, page, refresh } from "./state/page";
import { picked } from "./state/pointing";
import { TimelineView } from "./timeline";
import { Toolbar } from "./toolbar";
import { TraceView } from "./trace";
import { TreeView } from "./tree/view";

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
      <h2>Allow Plingside on {origin}?</h2>
      <p class="muted">
        The inspector sends nothing to a model. The assistant will not ask about this site again.
      </p>
      <button type="button" class="button primary" onClick={() => allowSite(origin).then(refresh, report)}>
        Allow this site
      </button>
    </div>
  );
}

/** What stands in the way of every view that needs the page. */
function Obstacle(): JSX.Element | undefined {
  if (imported.value) return undefined;
  if (!page.value) {
    const text =
      "No runtime has announced itself in this tab. If the page has declarations, Findings says why not.";
    return view.value === "Findings" ? undefined : (
      <Empty icon="page" title="This page declares nothing" text={text} />
    );
  }
  if (obstacle.value?.code === "site_not_allowed") return <Consent origin={page.value.origin} />;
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
    <>
      <Toolbar views={VIEWS} view={view} />
      <aside class="banner" aria-label="Notices" aria-live="polite">
        {imported.value && (
          <p class="row">
            <span class="grow">
              A trace of {visible(imported.value.origin)}, {imported.value.hasValues ? "with" : "without"}{" "}
              values.
            </span>
            <SmallButton onClick={closeTrace}>Back to the page</SmallButton>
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
    </>
  );
}
