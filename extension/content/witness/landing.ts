// Facts about the document that an action has led to, and none of its words.
import type { Arrival } from "../../../protocol";
import type { Landing } from "../../common/ports";
import { world } from "../world";
import { isSignIn, LONGEST_BODY, readAnswer } from "./conventions";
import { markedMessages } from "./marks";

const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });

const shows = (selector: string): boolean => [...document.querySelectorAll(selector)].some(isShown);

function worstShown(isRedirected: boolean): Arrival["shows"] {
  const body = document.querySelector("body>pre:first-child")?.textContent;
  const answers = readAnswer(body, 200);
  if (answers.every(({ state, status = 0 }) => state === "rejected" || (status >= 400 && status < 500)))
    return "failure";
  if (answers.some(({ state, status = 0 }) => state === "rejected" || status >= 500)) return "error";
  if (shows("[aria-invalid=true]")) return "invalid";
  const marks = markedMessages().map(([severity]) => severity);
  if (marks.includes("error")) return "error";
  // A form that changes a password has more than one such field.
  const asksForPassword =
    document.querySelectorAll("input[type=password]").length === 1 && shows("input[type=password]");
  const isTurnedAway = isSignIn(location.href) || (asksForPassword && isRedirected);
  return isTurnedAway && !marks.includes("success") ? "signIn" : undefined;
}

function linkedData(): unknown {
  const texts = [...document.querySelectorAll('script[type="application/ld+json"]')].map(
    ({ textContent }) => textContent,
  );
  try {
    const all = texts.join().length <= LONGEST_BODY ? texts.map((text) => JSON.parse(text)) : [];
    return all.length > 1 ? all : all[0];
  } catch {
    return undefined;
  }
}

export function readLanding(): Landing {
  const timing = performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;
  const isRedirected = Boolean(timing?.redirectCount);
  return {
    url: timing?.name ?? location.href,
    status: timing?.responseStatus || undefined,
    isRedirected,
    isFromPage: timing?.type === "navigate" && (isRedirected || document.referrer !== ""),
    isFromHistory: timing?.type === "back_forward",
    wasStopped: world.plingsideNavigation?.signal.aborted,
    shows: worstShown(isRedirected),
    data: linkedData(),
  };
}
