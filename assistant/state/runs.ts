import { computed, signal } from "@preact/signals";
import type { ConversationRef } from "../../protocol";
import { MOST_REQUEST_CHARACTERS } from "../../protocol/constants.gen";
import { hasCode, known, problemOf } from "../../protocol/problem";
import { formatNumber } from "../format";
import { t } from "../words";
import type { AssistantState } from ".";

export const NO_ACTIONS = known(
  "no_page",
  "This tab has no actions to use.",
  "Switch to a page that declares actions, or add its tab.",
);

/** Starts and stops the work of the conversation in view. */
export class Runs {
  private readonly starting = signal(false);
  readonly busy = computed(() => this.starting.value || this.app.conversation.running.value);

  /** The tabs that a task would use if it were sent now. */
  readonly nextTabs = computed(() => {
    const { activeTab, declaringTabs } = this.app.tabs;
    return [...new Set([activeTab.value, ...this.app.conversation.addedTabs.value])].filter(
      (tab): tab is number => tab !== undefined && declaringTabs.value.includes(tab),
    );
  });

  constructor(private readonly app: AssistantState) {}

  /**
   * Starts a task, an action or a replay. It resolves with the seq of the run's request entry, after which
   * the entries tell the rest, and rejects with what kept the run from starting.
   */
  readonly startRun = async (
    tabs: number[],
    call: (conversation: ConversationRef) => Promise<unknown>,
  ): Promise<number> => {
    const { host, trouble, report } = this.app;
    const { lost, loadConversation, taskTabs } = this.app.conversation;
    const ref = this.current();
    const request = Promise.withResolvers<number>();
    let started = false;
    const undo = host.on("conversation/entry", ({ conversation, entry }) => {
      if (conversation !== ref.conversation || entry.kind !== "request") return;
      started = true;
      request.resolve(entry.seq);
    });
    this.starting.value = true;
    trouble.value = undefined;
    try {
      if (lost.value) await loadConversation();
      taskTabs.value = tabs;
      call(ref).catch((error: unknown) => {
        if (!started) request.reject(error);
        else if (hasCode(problemOf(error), "not_recorded", "store_damaged")) report(error);
      });
      return await request.promise;
    } finally {
      undo();
      this.starting.value = false;
    }
  };

  /** Says so if a text is too long to send. A huge one is known as such without being read. */
  readonly refuseIfTooLong = (text: string): boolean => {
    const most = MOST_REQUEST_CHARACTERS;
    const isTooLong = text.length > 2 * most || (text.length > most && [...text].length > most);
    if (isTooLong) this.app.trouble.value = { code: "usage", ...t.composer.tooLong(formatNumber(most)) };
    return isTooLong;
  };

  /** Gives the seq of the task's request, if it has started. */
  readonly sendTask = async (text: string): Promise<number | undefined> => {
    const [{ host, trouble, report }, { draft }, tabs] = [this.app, this.app.composer, this.nextTabs.value];
    if (this.busy.value || text.trim() === "" || this.refuseIfTooLong(text)) return undefined;
    if (tabs.length === 0) {
      trouble.value = this.app.platform.embedding ? { ...NO_ACTIONS, hint: undefined } : NO_ACTIONS;
      return undefined;
    }
    if (draft.value === text) draft.value = "";
    try {
      return await this.startRun(tabs, (ref) => host.call("task/run", { ...ref, tabs, text: text.trim() }));
    } catch (error) {
      draft.value = [text, draft.value].filter(Boolean).join("\n");
      report(error);
      return undefined;
    }
  };

  /** Goes on with the job whose run has this seq. A dry run is then run for real. */
  readonly resumeJob = async (seq: number): Promise<void> => {
    const tabs = this.nextTabs.value;
    await this.startRun(tabs, (ref) =>
      this.app.host.call("job/resume", { ...ref, seq, tabs, forReal: true }),
    );
  };

  readonly stopTask = (): void => void this.app.host.call("task/stop", this.current()).catch(this.app.report);

  private current(): ConversationRef {
    return { conversation: this.app.conversation.conversationId.value };
  }
}
