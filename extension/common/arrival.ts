// Says how a navigation that an action started has ended, from the document that it led to.
import type { Arrival } from "../../protocol";
import type { Landing } from "./ports";

export const POLL_MS = 25;
/** A runtime announces itself within a second of its document being parsed. */
const ANNOUNCE_MS = 1500;
/** Every link is followed, so a page that it leads to is not waited for as long. */
const GLANCE_MS = 200;

export const pause = (ms: number): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, ms));

export async function eventually<T>(deadline: number, look: () => T): Promise<T> {
  while (!look() && Date.now() < deadline) await pause(POLL_MS);
  return look();
}

interface Journey {
  origin: string;
  /** Where the document was going. */
  destination?: string;
  isPost: boolean;
  isWebMCP?: boolean;
  /** In Unix milliseconds. */
  deadline: number;
  /** The key of the new document's page, once it has one. */
  announced(): string | undefined;
}

/** The person may have gone somewhere else while the server worked. */
function isAnswerTo(destination: string | undefined, landing: Landing): boolean {
  if (!destination || landing.isFromHistory) return false;
  const [wanted, reached] = [new URL(destination), new URL(landing.url)];
  if (wanted.href.split("#")[0] === reached.href.split("#")[0]) return true;
  // A redirect to another origin is not counted.
  return landing.isFromPage && (landing.isRedirected || wanted.origin !== reached.origin);
}

export async function arrivalAt(landing: Landing, journey: Journey): Promise<Arrival> {
  const { isPost, isWebMCP } = journey;
  if (isPost && !isAnswerTo(journey.destination, landing)) return { ending: "lost" };
  const isSameOrigin = new URL(landing.url).origin === journey.origin;
  const patience = isSameOrigin && !isWebMCP ? (isPost ? ANNOUNCE_MS : GLANCE_MS) : 0;
  return {
    ending: "loaded",
    status: landing.status,
    redirected: landing.isRedirected || !isSameOrigin || undefined,
    shows: landing.shows,
    page: await eventually(Math.min(Date.now() + patience, journey.deadline), journey.announced),
    data: isWebMCP && isSameOrigin ? landing.data : undefined,
  };
}
