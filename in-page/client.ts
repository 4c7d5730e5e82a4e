// The way to the gateway: one socket at a time, opened again whenever it is lost.
import { signal } from "@preact/signals";
import { Peer } from "../extension/common/peer";
import type { Problem, Ready } from "../protocol";
import type { Client, Method, Notification, Params, Result } from "../protocol/client";
import { SOCKET_PROTOCOL } from "../protocol/constants.gen";
import { hasCode, known, ProblemError } from "../protocol/problem";
import { anonymousSecret, tabId, visitorOf } from "./identity";

/** A gap that is shorter than this is not worth telling. */
const PATIENCE_MS = 2500;
const CONNECT_MS = 10_000;
const LONGEST_PAUSE_MS = 15_000;
/** After this many refusals of a token in a row, only the visitor or a new token starts another attempt. */
const MOST_REFUSALS = 2;
const RENEW_AT = 0.6;
/** A longer delay overflows, and fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const UNREACHABLE: Problem = {
  code: "host_unreachable",
  message: "The assistant cannot be reached.",
  hint: "Check your connection. It keeps trying by itself.",
};

const CUT_OFF: Problem = {
  code: "browser_gone",
  message: "The connection was cut before the assistant answered.",
  hint: "Look at the conversation before you send this again.",
};

const OTHER_VISITOR = known("token_refused", "Somebody else has signed in.", "Send this again.");

/** The methods that act in the visitor's name. */
const ACTS = /\/(run|resume|answer)$/;

interface Options {
  address: URL;
  token(): Promise<string | undefined>;
  /** Adds the page's handlers to each new connection, and gives what to call when it is ready. */
  serve(peer: Peer): (ready: Ready) => void;
}

export class GatewayClient implements Client {
  readonly ready = signal<Ready | undefined>(undefined);
  readonly #events = new EventTarget();
  readonly #options: Options;
  #socket?: WebSocket;
  #peer?: Peer;
  #token?: string;
  #waiting: PromiseWithResolvers<Peer>[] = [];
  #renewal?: Promise<void>;
  #timer?: number;
  /** Counts the attempts, so that one which has been overtaken does nothing. */
  #attempt = 0;
  #isConnecting = false;
  #isStopped = false;
  #failures = 0;
  #refusals = 0;
  #downSince = performance.now();
  /** What the screens were last told of an outage that is not over. */
  #told?: Problem;

  constructor(options: Options) {
    this.#options = options;
  }

  async call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    // The site's own requests carry whoever is signed in now, so the audit log must name them too.
    const [acts, visitor] = [ACTS.test(method), visitorOf(this.#token)];
    if (acts && this.#peer) this.#renewal = this.renew();
    // Every call waits, or a Stop could overtake its task.
    await this.#renewal;
    const peer = await (this.#peer ?? this.#nextPeer());
    if (acts && visitor && visitor !== visitorOf(this.#token)) throw new ProblemError(OTHER_VISITOR);
    return peer.call(method, params);
  }

  on<M extends Notification>(method: M, listener: (params: Params<M>) => void): () => void {
    return this.#listen(method, listener);
  }

  onLost = (listener: (cause?: Problem) => void): (() => void) => this.#listen("lost", listener);
  onBack = (listener: () => void): (() => void) => this.#listen("back", listener);

  readonly emit = (type: string, detail?: unknown): void =>
    void this.#events.dispatchEvent(new CustomEvent(type, { detail }));

  async connect(): Promise<void> {
    this.stop();
    [this.#isStopped, this.#isConnecting] = [false, true];
    const attempt = this.#attempt;
    try {
      const token = await this.#options.token();
      if (attempt === this.#attempt) this.#open(token);
    } catch (error) {
      if (attempt === this.#attempt) this.#fail(error instanceof ProblemError ? error.problem : UNREACHABLE);
    }
  }

  /** Closes the socket, and opens none until `connect`. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#attempt++;
    this.#socket?.close();
    if (this.#peer) this.#downSince = performance.now();
    this.#peer?.close(CUT_OFF);
    [this.#socket, this.#peer, this.#isConnecting, this.#isStopped] = [undefined, undefined, false, true];
  }

  /** Hands the gateway the visitor's present token, if that is another. */
  async renew(): Promise<void> {
    if (this.#isStopped) return;
    const socket = this.#peer && this.#socket;
    if (!socket) return this.connect();
    const token = await this.#options.token().catch(() => this.#token);
    if (socket !== this.#socket || token === this.#token) return;
    if (visitorOf(token) !== visitorOf(this.#token)) return this.connect();
    this.#token = token;
    socket.send(new TextEncoder().encode(token));
  }

  #nextPeer(): Promise<Peer> {
    const waiter = Promise.withResolvers<Peer>();
    this.#waiting.push(waiter);
    if (!this.#isConnecting && this.#told) void this.connect();
    return waiter.promise;
  }

  #open(token: string | undefined): void {
    // A page can set no other header of a socket, and a proxy would log an address.
    const offers = [
      SOCKET_PROTOCOL,
      `tab.${tabId()}`,
      token ? `token.${token}` : `anonymous.${anonymousSecret()}`,
    ];
    const socket = new WebSocket(this.#options.address, offers);
    const peer = new Peer((message) => socket.send(JSON.stringify(message)), this.emit);
    const onReady = this.#options.serve(peer);
    let refusal: Problem | undefined;
    [this.#socket, this.#token] = [socket, token];
    this.#timer = setTimeout(() => this.#fail(UNREACHABLE), CONNECT_MS);
    peer.handle("gateway/admitted", ({ expiresInMs }) => {
      if (expiresInMs) this.#renewBefore(performance.now() + expiresInMs, socket);
    });
    peer.handle("gateway/refused", (problem) => {
      refusal = problem;
    });
    peer.handle("gateway/ready", (ready) => {
      onReady(ready);
      this.#succeed(peer, ready);
    });
    socket.onmessage = ({ data }) => socket === this.#socket && peer.receive(JSON.parse(data));
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      peer.close(refusal ?? CUT_OFF);
      this.#fail(refusal ?? UNREACHABLE);
    };
  }

  /** Tries at ever shorter intervals, since a site may give the same token for a while, or fail. */
  #renewBefore(end: number, socket: WebSocket): void {
    const [token, left] = [this.#token, end - performance.now()];
    const renew = async (): Promise<void> => {
      if (socket !== this.#socket || token !== this.#token) return;
      await this.renew();
      if (token === this.#token && left > 1000) this.#renewBefore(end, socket);
    };
    setTimeout(renew, Math.min(left * RENEW_AT, LONGEST_TIMER_MS));
  }

  #succeed(peer: Peer, ready: Ready): void {
    const isBack = this.ready.peek() !== undefined || this.#told !== undefined;
    clearTimeout(this.#timer);
    [this.#peer, this.#isConnecting, this.#failures, this.#refusals, this.#told] = [
      peer,
      false,
      0,
      0,
      undefined,
    ];
    this.ready.value = ready;
    for (const waiter of this.#waiting.splice(0)) waiter.resolve(peer);
    if (isBack) this.emit("back");
  }

  #fail(problem: Problem): void {
    this.stop();
    this.#isStopped = false;
    this.#refusals = hasCode(problem, "token_refused", "limit") ? this.#refusals + 1 : 0;
    const givesUp = this.#refusals >= MOST_REFUSALS;
    // The jitter keeps a replica's visitors from all coming back at once.
    const pause = Math.min(150 * 2 ** this.#failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    if (!givesUp) this.#timer = setTimeout(() => this.connect(), pause);
    if (!givesUp && performance.now() - this.#downSince < PATIENCE_MS) return;
    const isNews = problem.message !== this.#told?.message;
    if (isNews) this.#told = problem;
    for (const waiter of this.#waiting.splice(0)) waiter.reject(new ProblemError(this.#told ?? problem));
    if (isNews) this.emit("lost", problem);
  }

  #listen<Detail>(type: string, listener: (detail: Detail) => void): () => void {
    const relay = (event: Event): void => listener((event as CustomEvent<Detail>).detail);
    this.#events.addEventListener(type, relay);
    return () => this.#events.removeEventListener(type, relay);
  }
}
