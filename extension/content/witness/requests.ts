// Notes what the server said to the writing requests that an action started.
import type { Activity, SentWrite } from "../../../protocol";
import { within } from "../../../runtime/dom/time";
import * as LIMIT from "../../../runtime/limits";
import type { Acting } from "../../../runtime/watch/witness";
import { wrap } from "../../../runtime/watch/wrap";
import { asksForPassword, graphQLKind, isThirdParty, LONGEST_BODY, readAnswer } from "./conventions";
import { isHabit, keepsBeat, placeOf } from "./habits";
import { hasWritingMethod, listenToRequests, type Outgoing } from "./taps";

const BODY_READERS = ["json", "text", "blob", "arrayBuffer", "formData", "bytes"];
const SOCKET_MS = 1000;
const LOST: SentWrite = { state: "lost" };
/** Something left the page, and nothing more is known of it. */
const UNREAD: SentWrite = { state: "lost", doubtful: true };

interface Write extends Outgoing {
  /** It began during the action, and could not be traced to it. */
  isStray: boolean;
  at: number;
  graphQL?: "read" | "write";
  outcome: SentWrite[];
  /** The page reads the answer to a real write, and not to a beacon. */
  isRead?: boolean;
}

export class Requests {
  /** Called as each write leaves. */
  onWrite?: () => void;
  private acting: Acting;
  private writes: Write[] = [];
  private reads = 0;
  private hasUsedSocket = false;
  private byResponse = new WeakMap<Response, Write>();
  private tapped = new Set<string>();
  private started = performance.now();
  private timings: PerformanceEntry[] = [];
  private observer = new PerformanceObserver((list) => this.timings.push(...list.getEntries()));

  constructor(acting: Acting) {
    this.acting = acting;
    const { signal } = acting;
    listenToRequests(
      {
        fetch: (request, send) => this.fetch(request, send),
        xhr: (request, sent) => this.xhr(request, sent),
      },
      signal,
    );
    for (const name of BODY_READERS)
      wrap(Response.prototype, name, (call, args, self) => this.readBody(self, call(...args)), signal);
    wrap(WebSocket.prototype, "send", (call, args, self) => this.socket(self, call(...args)), signal);
    this.observer.observe({ type: "resource" });
    signal.addEventListener("abort", () => this.observer.disconnect());
  }

  get hasWritten(): boolean {
    return this.candidates().some((write) => !this.isDoubtful(write));
  }

  activity(): Pick<Activity, "writes" | "reads"> {
    let counted = this.candidates();
    const reads = this.reads + this.writes.filter((write) => write.graphQL === "read").length;
    // Beside the app's own write, a stray request or a third party's is no part of the work.
    for (const isMain of [(write: Write) => !write.isStray, (write: Write) => !isThirdParty(write.url)]) {
      if (counted.some((write) => isMain(write) && !this.isDoubtful(write))) counted = counted.filter(isMain);
    }
    const writes: SentWrite[] = counted
      .filter((write, at) => !counted.slice(at + 1).some((later) => isRetryOf(write, later)))
      .flatMap((write) =>
        write.outcome.map((one) => ({
          ...one,
          deletes: write.method === "DELETE" || undefined,
          doubtful: this.isDoubtful(write) || undefined,
        })),
      );
    if (this.hasUsedSocket || (writes.length === 0 && this.hasUntapped())) writes.push(UNREAD);
    return { writes: writes.length > 0 ? bounded(writes) : undefined, reads: reads || undefined };
  }

  /** The writes that have not turned out to be reads, or a poll's. */
  private candidates(): Write[] {
    const writes = this.writes.filter((write) => write.graphQL !== "read");
    const strays = Map.groupBy(
      writes.filter(({ isStray, graphQL }) => isStray && !graphQL),
      ({ url }) => placeOf(url),
    );
    const polls = [...strays].flatMap(([place, group]) =>
      keepsBeat(
        place,
        group.map(({ at }) => at),
        this.started,
      )
        ? group
        : [],
    );
    return writes.filter((write) => !polls.includes(write));
  }

  private isDoubtful(write: Write): boolean {
    const { url, keepalive, isOpaque, isRead, isStray, outcome } = write;
    const isAccepted = outcome.every(({ state, status = 0 }) => state === "answered" && status < 400);
    if (isStray && isAccepted && !this.acting.isForeign) return true;
    // The app's own server is heard when it objects, whatever the request looks like.
    return !isRead && (isOpaque === true || isThirdParty(url) || (keepalive === true && isAccepted));
  }

  /** Whether a request went through a `fetch` that a library took before ours was in place. */
  private hasUntapped(): boolean {
    this.timings.push(...this.observer.takeRecords());
    return (this.timings as PerformanceResourceTiming[]).some(
      ({ initiatorType, startTime, name }) =>
        initiatorType === "fetch" && startTime > this.started && !this.tapped.has(name),
    );
  }

  /** Gives a request's entry, if it is one of the action's writes. */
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
    const write: Write = {
      ...request,
      graphQL,
      isStray: !isOwn,
      at: performance.now(),
      outcome: [{ state: "pending" }],
    };
    this.writes.push(write);
    this.onWrite?.();
    return write;
  }

  private fetch(request: Outgoing, send: () => Promise<Response>): Promise<Response> {
    const write = this.note(request);
    if (write?.body instanceof Request) this.readRequest(write, write.body);
    const answer = send();
    if (!write || !(answer instanceof Promise)) return answer;
    const heard = answer.then((response) => this.hear(write, response));
    void this.acting.follow(
      heard.catch(() => {
        write.outcome = [LOST];
      }),
    );
    return this.acting.follow(answer);
  }

  private readRequest(write: Write, request: Request): void {
    if (request.bodyUsed || !request.headers.get("content-type")?.includes("json")) return;
    const learn = (text: string) => {
      write.body = text;
      write.graphQL = graphQLKind(text);
    };
    void this.acting.follow(request.clone().text().then(learn, reportError));
  }

  private async hear(write: Write, response: Response): Promise<void> {
    const { status, headers, redirected, type } = response;
    this.byResponse.set(response, write);
    write.outcome = [type === "opaque" ? LOST : { state: "answered", status: status || undefined }];
    const kind = headers.get("content-type") ?? "text/plain";
    const isSmall = !(Number(headers.get("content-length")) > LONGEST_BODY);
    if (!response.ok || !isSmall || !/[/+]json|text\/(plain|html)/i.test(kind)) return;
    // The page may stop reading once it has the status, which takes nothing back.
    const text = await response
      .clone()
      .text()
      .catch((thrown) => (thrown?.name === "AbortError" ? "" : Promise.reject(thrown)));
    write.outcome = outcomeOf(write, status, text, redirected);
  }

  private readBody(response: Response, body: Promise<unknown>): Promise<unknown> {
    const write = this.byResponse.get(response);
    if (write) write.isRead = true;
    return body;
  }

  private xhr(request: Outgoing, sent: XMLHttpRequest): void {
    const write = this.note(request);
    if (!write) return;
    const hear = () => {
      const { status, response, responseType, responseURL } = sent;
      write.isRead = status > 0 && Boolean(response);
      const text = responseType === "json" ? JSON.stringify(response) : response;
      write.outcome = status ? outcomeOf(write, status, text, responseURL !== write.url.href) : [LOST];
    };
    // A synchronous request is over already.
    if (sent.readyState === XMLHttpRequest.DONE) hear();
    else void this.acting.follow(once(sent, "loadend").then(hear));
  }

  /** A socket's answer cannot be told from its other messages, but the next one is worth waiting for. */
  private socket(socket: WebSocket, result: unknown): unknown {
    if (this.hasUsedSocket || !this.acting.isOwn()) return result;
    this.hasUsedSocket = true;
    void this.acting.follow(within(SOCKET_MS, once(socket, "message")));
    return result;
  }
}

const once = (source: EventTarget, event: string): Promise<Event> =>
  new Promise((resolve) => source.addEventListener(event, resolve, { once: true }));

function outcomeOf({ graphQL }: Write, status: number, text: unknown, isRedirected: boolean): SentWrite[] {
  if (status >= 300) return [{ state: "answered", status }];
  if (isRedirected && typeof text === "string" && asksForPassword(text)) return [LOST];
  return readAnswer(text, status, graphQL !== undefined);
}

/** An app that renews its token, or tries again after an error, is judged by its last try. */
function isRetryOf(first: Write, later: Write): boolean {
  const isRefused = first.outcome.every(({ status = 0 }) => status >= 400 && status < 500);
  const hasFailed = first.outcome.every(({ state, status = 0 }) => state === "lost" || status >= 400);
  const isAccepted = later.outcome.every(({ state, status = 0 }) => state === "answered" && status < 400);
  const isSame =
    first.method === later.method && first.url.href === later.url.href && first.body === later.body;
  return isSame && (isRefused || (hasFailed && isAccepted));
}

/** Of many writes, one of each outcome tells as much as all. */
function bounded(writes: SentWrite[]): SentWrite[] {
  const distinct = new Map(writes.map((write) => [JSON.stringify(write), write]));
  return [...distinct.values()].slice(0, LIMIT.CHANGES);
}
