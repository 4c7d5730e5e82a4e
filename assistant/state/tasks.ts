import { computed, signal } from "@preact/signals";
import type { EntryEvent, RunningTask } from "../../protocol";
import type { AssistantState } from ".";

/** The tasks that are running, in any conversation. */
export class Tasks {
  private readonly all = signal<RunningTask[]>([]);
  /** Counts the events that changed the list, so that an answer which they have overtaken is asked for again. */
  private changes = 0;

  /** The person's own tasks that are out of sight, those that wait for them first. */
  readonly elsewhere = computed(() =>
    this.all.value
      .filter(({ conversation }) => conversation !== this.app.conversation.conversationId.value)
      .filter(({ caller }) => caller !== "mcp" && caller !== "inspector")
      .sort((a, b) => Number(!!b.waiting) - Number(!!a.waiting)),
  );

  constructor(private readonly app: AssistantState) {
    app.keep(app.host.on("conversation/entry", (event) => this.take(event)));
    app.keep(
      app.host.onLost(() => {
        this.all.value = [];
      }),
    );
  }

  readonly taskIn = (id: string): RunningTask | undefined =>
    this.all.value.find(({ conversation }) => conversation === id);

  async load(): Promise<void> {
    const before = this.changes;
    // A host of an earlier release has no such method, and its tasks are then known by their entries alone.
    const listed = await this.app.host.call("task/list", {}).catch(() => undefined);
    if (listed && this.changes !== before) return this.load();
    if (listed) this.all.value = listed;
  }

  private take({ conversation, entry: { kind, caller = "agent", question, step } }: EntryEvent): void {
    const known = this.taskIn(conversation);
    const waiting =
      (!!question && !question.answer) || step?.status === "handoff" || step?.status === "confirming";
    if (kind !== "request" && kind !== "summary" && !!known?.waiting === waiting) return;
    this.changes++;
    const others = this.all.value.filter((task) => task !== known);
    const task = kind === "request" ? { conversation, caller } : known;
    this.all.value = task && kind !== "summary" ? [...others, { ...task, waiting }] : others;
  }
}
