import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PackRule } from "../../protocol";
import { usePanel } from "../panel/state";
import { Frame } from "../parts/frame";
import { SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { useAttempts, useLoaded } from "../ui/use-call";
import { lessonOf } from "./lesson";
import { ProposalItem } from "./proposal-item";
import { adopt, type Proposal, rulesOf } from "./proposals";
import { words } from "./words";

/** The page's drawing lasts only while it is asked for. */
const POLL_MS = 400;

const groupOf = ({ record, click, enter, tool }: PackRule): keyof typeof words.teach.groups =>
  record ? "lists" : click || enter ? "forms" : tool ? "controls" : "values";

export function TeachScreen(): JSX.Element {
  const app = usePanel();
  const { host, screens, tabs, composer, settings } = app;
  const [lesson, tab] = [lessonOf(app), tabs.activeTab.value ?? 0];
  const looked = useLoaded(`${tab} ${tabs.address.value}`, () =>
    lesson.look(tab).then(settings.loadSettings),
  );
  const { problem, busy, attempt } = useAttempts();
  const [marked, setMarked] = useState<Proposal[]>([]);
  const [pointing, setPointing] = useState<"on" | "missed">();
  const [edits, isReady] = [lesson.edits.value, !looked.loading && !looked.problem];

  // biome-ignore lint/correctness/useExhaustiveDependencies: the proposals are changed in place, and `edits` says when
  useEffect(() => {
    if (!isReady) return;
    const teaching = {
      tab,
      shown: rulesOf(lesson.proposals, () => true),
      marked: marked.map(({ rule }) => rule),
      picking: pointing === "on",
    };
    const show = async (): Promise<void> => {
      // A page that is loading shows the drawing at the next try.
      const { picked } = await host.call("pack/teach", teaching).catch(() => ({ picked: undefined }));
      if (!picked) return;
      lesson.edit(() => adopt(lesson.proposals, picked, true));
      setPointing(picked.length > 0 ? undefined : "missed");
    };
    void show();
    const timer = setInterval(show, POLL_MS);
    return () => clearInterval(timer);
  }, [tab, isReady, marked, pointing, edits]);
  useEffect(() => () => void host.call("pack/teach", { tab }).catch(() => {}), [host, tab]);

  const finish = (work: () => Promise<void>, draft?: string) => () =>
    attempt(async () => {
      await work();
      composer.draft.value = draft ?? composer.draft.value.replace(/^\/$/, "");
      screens.goHome();
    });
  const groups = Map.groupBy(lesson.proposals, ({ rule }) => groupOf(rule));
  const { teach } = words;
  return (
    <Frame title={teach.title}>
      <Alert problem={looked.problem} />
      {looked.loading && (
        <p class="muted" role="status">
          {teach.drafting}
        </p>
      )}
      {isReady && (
        <>
          <p class="muted">{lesson.proposals.length > 0 ? teach.about : teach.nothing}</p>
          <div class="buttons">
            <SmallButton icon="pick" onClick={() => setPointing(pointing === "on" ? undefined : "on")}>
              {pointing === "on" ? teach.stopPointing : teach.point}
            </SmallButton>
            <span class="note grow" role="status">
              {pointing
                ? { on: teach.pointing, missed: teach.unusable }[pointing]
                : lesson.elsewhere > 0 && teach.known(lesson.elsewhere)}
            </span>
          </div>
          {Object.entries(teach.groups).map(([group, heading]) => {
            const proposals = groups.get(group as never);
            return (
              proposals && (
                <section key={group} class="stack tight" aria-label={heading}>
                  <h2 class="label">{heading}</h2>
                  <ul class="list" onPointerLeave={() => setMarked([])}>
                    {proposals.map((one) => (
                      <ProposalItem key={one} lesson={lesson} path={[one]} onMark={setMarked} />
                    ))}
                  </ul>
                </section>
              )
            );
          })}
          {settings.status.value?.model && !lesson.isEmpty && (
            <div class="buttons">
              <SmallButton onClick={() => attempt(() => lesson.improve())}>{teach.improve}</SmallButton>
              <p class="note">{teach.improveNote}</p>
            </div>
          )}
          <label class="field">
            <span class="label">{teach.name}</span>
            <input
              class="input"
              value={lesson.name}
              maxLength={100}
              onInput={({ currentTarget }) => lesson.edit(() => (lesson.name = currentTarget.value))}
            />
          </label>
          <div class="stack tight teach-actions">
            <Alert problem={problem} />
            <div class="buttons">
              <button
                type="button"
                class="button primary"
                disabled={busy || lesson.isEmpty}
                onClick={finish(() => lesson.save())}
              >
                {teach.save}
              </button>
              <button
                type="button"
                class="button"
                disabled={busy || lesson.isEmpty}
                onClick={finish(() => lesson.try(), "/")}
              >
                {teach.try}
              </button>
              <button type="button" class="button quiet" disabled={busy} onClick={finish(() => lesson.end())}>
                {teach.discard}
              </button>
            </div>
          </div>
        </>
      )}
    </Frame>
  );
}
