// Notes the requests that an action starts, and what the server said to those that write.
import type { Activity, SentWrite } from "../../../protocol";
import { within } from "../../../runtime/dom/time";
import type { Acting } from "../../../runtime/watch/witness";
import { type Wrapper, wrap } from "../../../runtime/watch/wrap";
import { hearResponse, hearXHR, LOST, noticeReading } from "./answers";
import { graphQLKind } from "./conventions";
import { isHabit } from "./habits";
import { hasWritingMethod, listenToRequests, type Outgoing } from "./taps";
import { type Write, weigh } from "./weigh";

/** The page gets an answer once its body has been read here, since it may then leave at once, or after this long. */
const PEEK_MS = 250;
const MESSAGE_MS = 1000;

/** Something left the page, and nothing more is known of it. */
export const UNREAD: SentWrite = { state: "lost", doubtful: true };

const once = (source: EventTarget, event: string): Promise<Event> =>
  new Promise((resolve) => source.addEventListener(event, resolve, { once: true }));

export class Requests {
  /** Called as each write leaves. */
  onWrite?: () => void;
  private readonly writes: Write[] = [];
  private readonly unheard = new Map<Write, XMLHttpRequest>();
  private reads = 0;
  private hasSentMessage = false;
  private readonly tapped = new Set<string>();
  private readonly started = performance.now();
  private readonly timings: PerformanceEntry[] = [];
  private readonly observer = new PerformanceObserver((list) => this.timings.push(...list.getEntries()));

  constructor(private readonly acting: Acting) {
    const { signal } = acting;
    listenToRequests(
      {
        fetch: (request, send) => this.fetch(request, send),
        xhr: (request, sent) => this.xhr(request, sent),
      },
      signal,
    );
    const message: Wrapper = (call, args, self) => {
      call(...args);
      this.noteMessage(self);
    };
    wrap(WebSocket.prototype, "send", message, signal);
    wrap(Worker.prototype, "postMessage", message, signal);
    this.observer.observe({ type: "resource" });
    signal.addEventListener("abort", () => this.observer.disconnect());
  }

  get hasWritten(): boolean {
    return this.weighed().some(({ doubtful }) => !doubtful);
  }

  get hasBeenAnswered(): boolean {
    return this.weighed().some(({ doubtful, state }) => !doubtful && state !== "pending");
  }

  activity(): Pick<Activity, "writes" | "reads"> {
    const writes = this.weighed();
    if (this.hasSentMessage || (writes.length === 0 && this.hasUntapped())) writes.push(UNREAD);
    const reads = this.reads + this.writes.filter(({ graphQL }) => graphQL === "read").length;
    return { writes: writes.length > 0 ? writes : undefined, reads: reads || undefined };
  }

  private weighed(): SentWrite[] {
    this.hearXHRs();
    return weigh(this.writes, this.started, this.acting.isForeign);
  }

  /** Whether a request went through a `fetch` that a library took before ours was in place. */
  private hasUntapped(): boolean {
    this.timings.push(...this.observer.takeRecords());
    return (this.timings as PerformanceResourceTiming[]).some(
      ({ initiatorType, startTime, name }) =>
        initiatorType === "fetch" && startTime > this.started && !this.tapped.has(name),
    );
  }

  /** Gives a request's entry, if it may be one of the action's writes. */
  private note(request: Outgoing): Write | undefined {
    this.tapped.add(request.url.href);
    // These two options together are what a beacon is.
    if (request.keepalive && request.isOpaque) return undefined;
    const [isOwn, graphQL] = [this.acting.isOwn(), graphQLKind(request.body)];
    if (!hasWritingMethod(request) || graphQL === "read") {
      if (isOwn) this.reads++;
      return undefined;
    }
    // A mutation shares its address with every poll.
    if (!isOwn && isHabit(request) && !graphQL) return undefined;
    const at = performance.now();
    const write: Write = { ...request, graphQL, at, isStray: !isOwn, outcome: [{ state: "pending" }] };
    this.writes.push(write);
    this.onWrite?.();
    return write;
  }

  private fetch(request: Outgoing, send: () => Promise<Response>): Promise<Response> {
    const write = this.note(request);
    if (write?.body instanceof Request) this.readRequest(write, write.body);
    const answer = send();
    if (!write || !(answer instanceof Promise)) return answer;
    const heard = answer
      .then((response) => hearResponse(write, response, this.acting.signal))
      .catch(() => [LOST])
      .then((outcome) => {
        write.outcome = outcome;
      });
    void this.acting.follow(heard);
    const held = answer.then(async (response) => {
      await within(PEEK_MS, heard);
      noticeReading(response, write);
      return response;
    });
    return this.acting.follow(held);
  }

  private readRequest(write: Write, request: Request): void {
    if (request.bodyUsed || !request.headers.get("content-type")?.includes("json")) return;
    const learn = (text: string) => {
      write.body = text;
      write.graphQL = graphQLKind(text);
    };
    void this.acting.follow(request.clone().text().then(learn, reportError));
  }

  private xhr(request: Outgoing, sent: XMLHttpRequest): void {
    const write = this.note(request);
    if (!write) return;
    this.unheard.set(write, sent);
    // A synchronous request is over already.
    if (sent.readyState === sent.DONE) this.hearXHRs();
    else void this.acting.follow(once(sent, "loadend").then(() => this.hearXHRs()));
  }

  /** Also called ahead of our own listener, since the page's may have begun to leave by then. */
  private hearXHRs(): void {
    for (const [write, request] of this.unheard) {
      if (request.readyState !== request.DONE && request.readyState !== request.UNSENT) continue;
      this.unheard.delete(write);
      write.outcome = hearXHR(write, request);
      write.isRead = Boolean(request.response) || request.status === 204;
    }
  }

  /** A socket's or a worker's answer cannot be told from its other messages, but the next one is worth waiting for. */
  private noteMessage(channel: EventTarget): void {
    if (this.hasSentMessage || !this.acting.isOwn()) return;
    this.hasSentMessage = true;
    void this.acting.follow(within(MESSAGE_MS, once(channel, "message")));
  }
}
