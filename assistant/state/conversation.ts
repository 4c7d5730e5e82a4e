import { batch, computed, signal } from "@preact/signals";
import type { Entry, EntryEvent, Problem } from "../../protocol";
import { HOST_STOPPED, hasCode } from "../../protocol/problem";
import type { Unticked } from "../platform";
import { randomId } from "../random";
import type { AssistantState } from ".";

// Words and CSV rows can come faster than they can be drawn, so they are gathered for a moment.
const GATHER_MS = 50;

function upsert(list: Entry[], entry: Entry): Entry[] {
  const before = list.findLastIndex(({ seq }) => seq <= entry.seq);
  return list[before]?.seq === entry.seq ? list.with(before, entry) : list.toSpliced(before + 1, 0, entry);
}

/** The conversation in view. */
export class Conversation {
  readonly conversationId = signal<string>(randomId());
  readonly entries = signal<Entry[]>([]);
  /** The tabs of the running task. */
  readonly taskTabs = signal<number[]>([]);
  /** The tabs that the person added, for this conversation's later tasks too. */
  readonly addedTabs = signal<number[]>([]);
  readonly unticked = signal<Unticked>({});
  /** Holds from the host's death until the conversation is loaded again: what is shown may be out of date. */
  readonly lost = signal(false);
  private lostBy?: Problem;
  private readonly gathered: Entry[] = [];

  readonly running = computed(() => {
    const edge = this.entries.value.findLast(({ kind }) => kind === "request" || kind === "summary");
    return edge?.kind === "request" && !this.lost.value;
  });

  readonly questionWaiting = computed(
    () => this.running.value && this.entries.value.some(({ question }) => question && !question.answer),
  );

  constructor(private readonly app: AssistantState) {
    app.keep(app.host.on("conversation/entry", (event) => this.take(event)));
    app.keep(app.host.onLost((cause) => this.loseHost(cause ?? HOST_STOPPED)));
    const catchUp = (): void => void Promise.all([this.loadConversation(), app.tasks.load()]).catch(() => {});
    if (app.host.onBack) app.keep(app.host.onBack(catchUp));
  }

  /** Fetches the current conversation. Entries that arrive meanwhile may be newer, so they go on top. */
  readonly loadConversation = async (): Promise<void> => {
    const [{ host }, id] = [this.app, this.conversationId.value];
    const meanwhile: Entry[] = [];
    const undo = host.on("conversation/entry", ({ conversation, entry }) => {
      if (conversation === id) meanwhile.push(entry);
    });
    const stored = await host.call("conversation/get", { conversation: id }).finally(undo);
    if (id !== this.conversationId.value) return;
    batch(() => {
      this.gathered.length = 0;
      this.entries.value = meanwhile.reduce(upsert, stored.entries);
      this.taskTabs.value = stored.tabs ?? [];
      this.lost.value = false;
      // A host has answered, and what it says of the task is the one advice to follow.
      const { trouble } = this.app;
      if (trouble.value === this.lostBy || hasCode(trouble.value, "host_exited")) trouble.value = undefined;
    });
  };

  readonly switchConversation = (id: string = randomId()): void =>
    batch(() => {
      this.conversationId.value = id;
      this.gathered.length = 0;
      this.entries.value = [];
      this.taskTabs.value = [];
      this.addedTabs.value = [];
      this.app.trouble.value = undefined;
    });

  readonly resumeConversation = async (id: string): Promise<void> => {
    if (id !== this.conversationId.value) this.switchConversation(id);
    await this.loadConversation();
  };

  readonly reconnect = async (): Promise<void> => {
    this.app.trouble.value = undefined;
    await Promise.all([this.app.settings.loadSettings(), this.loadConversation()]);
  };

  private take({ conversation, entry }: EntryEvent): void {
    if (entry.question?.answer) delete this.unticked.value[`${conversation} ${entry.seq}`];
    if (conversation !== this.conversationId.value) return;
    const show = (): void => {
      this.entries.value = this.gathered.splice(0).reduce(upsert, this.entries.value);
    };
    // A conversation that was erased elsewhere starts again at 1.
    if (entry.seq === 1) this.entries.value = [];
    this.gathered.push(entry);
    if (["request", "question", "summary"].includes(entry.kind)) show();
    else if (this.gathered.length === 1) setTimeout(show, GATHER_MS);
    // An answered question may have changed the permissions.
    if (entry.kind === "summary") this.app.settings.refresh();
  }

  private loseHost(cause: Problem): void {
    const wasRunning = this.running.value;
    this.lost.value = true;
    this.app.trouble.value = this.lostBy = cause;
    // A new host closes the task off. If it cannot start, the problem above stands.
    if (wasRunning) this.loadConversation().catch(() => {});
  }
}
