// Carries requests to the page, and keeps each invoke's answer: the socket may be cut, or the document replaced,
// before the gateway has it.
import { arrivalAt, eventually } from "../extension/common/arrival";
import { dispatch, relay } from "../extension/content/binding";
import { readLanding } from "../extension/content/witness/landing";
import { world } from "../extension/content/world";
import type { BoundRequest, SurfaceResponse } from "../protocol";
import { PAGE_GONE, ProblemError } from "../protocol/problem";
import { store, take } from "./storage";

/** The gateway must hear how far a navigation got before it gives up on the request. */
const REPORT_MS = 2000;
/** A page cannot tell a slow navigation from one that ends in a download, so it waits this long for a link's. */
const LINK_MS = 8000;
const LONGEST_MS = 30_000;
const GRACE_MS = 10_000;
const MOST_KEPT = 20;

interface Answered {
  id: string;
  response: SurfaceResponse;
  destination?: string;
  deadline: number;
}

export function exchange(request: BoundRequest & { isForeign?: true }): Promise<Omit<Answered, "deadline">> {
  const { id } = request.request;
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      relay({ event: "forget", detail: { id } }, () => {});
      reject(new ProblemError(PAGE_GONE));
    };
    const timer = setTimeout(giveUp, (request.expiresAt ?? Date.now()) - Date.now() + GRACE_MS);
    relay({ event: "request", detail: request }, (message) => {
      clearTimeout(timer);
      if ("problem" in message) reject(new ProblemError(message.problem));
      else resolve(message as Answered);
    });
  });
}

export class Invokes {
  readonly #answers = new Map<string, Promise<unknown>>();
  readonly #running = new Map<string, BoundRequest>();
  #last?: Answered;
  /** What the tab's last document answered. */
  #inherited = take<Answered>("answer");
  #isFromHistory = false;

  /** `announced` gives the key of this document's page, once it has one. */
  constructor(
    private readonly announced: () => string | undefined,
    signal: AbortSignal,
  ) {
    addEventListener("pagehide", () => store("answer", this.#last), { signal });
    const restore = ({ persisted }: PageTransitionEvent): void => {
      if (persisted) [this.#inherited, this.#last, this.#isFromHistory] = [take("answer"), undefined, true];
    };
    addEventListener("pageshow", restore, { signal });
  }

  run(request: BoundRequest & { isForeign?: true }): Promise<unknown> {
    const { id } = request.request;
    this.#running.set(id, request);
    const answer = this.#follow(request).finally(() => this.#running.delete(id));
    this.#answers.set(id, answer);
    for (const old of [...this.#answers.keys()].slice(0, -MOST_KEPT)) this.#answers.delete(old);
    return answer;
  }

  /** Gives nothing for an invoke that neither this document nor the last one answered or is running. */
  recall(id: string): Promise<unknown> | undefined {
    const inherited = this.#inherited;
    if (inherited?.id === id) this.#answers.set(id, this.#arrive(inherited));
    this.#inherited = undefined;
    return this.#answers.get(id);
  }

  /** With their replica gone, nobody would follow an action that started late. */
  cancelAll(): void {
    for (const [id, { instance }] of this.#running) dispatch("cancel", { instance, id });
  }

  async #follow(request: BoundRequest): Promise<unknown> {
    const answered = await exchange(request);
    const { activity } = answered.response;
    const deadline = Math.min((request.expiresAt ?? Infinity) - REPORT_MS, Date.now() + LONGEST_MS);
    // It names a page that the gateway will read, so it is never the page's to say.
    if (activity) activity.arrival = undefined;
    this.#last = { ...answered, deadline };
    if (!activity?.departure) return answered.response;
    // If the document goes, this waiting ends with it, and the next one answers.
    const patience = activity.departure === "post" ? deadline : Math.min(deadline, Date.now() + LINK_MS);
    const wasStopped = await eventually(patience, () => world.plingsideNavigation?.signal.aborted);
    const arrival = { ending: wasStopped ? "lost" : "pending" };
    return { ...answered.response, activity: { ...activity, arrival } };
  }

  async #arrive({ response, destination, deadline }: Answered): Promise<unknown> {
    const { activity } = response;
    if (!activity?.departure) return response;
    await eventually(deadline, () => document.readyState !== "loading");
    const landing = readLanding();
    landing.isFromHistory ||= this.#isFromHistory;
    const journey = {
      origin,
      destination,
      deadline,
      isPost: activity.departure === "post",
      announced: this.announced,
    };
    activity.arrival = await arrivalAt(landing, journey);
    return response;
  }
}
