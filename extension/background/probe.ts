// Loads the inspector's script into a document when the host asks for it, and brings back the answer.
import type { Page, Probe, Probed } from "../../protocol";
import { NO_PAGE, ProblemError } from "../../protocol/problem";
import type { ProbeWorld } from "../content/probe/main";

type Frames = chrome.scripting.InjectionTarget;

const documentOf = ({ key }: Page): string => key.slice(0, key.indexOf("/"));

/** Gives each document's answer with its origin. */
async function ask(target: Frames, probe: Probe, instance?: string) {
  const call = () =>
    chrome.scripting.executeScript({
      target,
      injectImmediately: true,
      // As text, because the browser would reorder an object's keys and drop its nulls.
      args: [JSON.stringify(probe), instance ?? ""],
      func: async (text, instance) => ({
        origin: location.origin,
        probed: await (globalThis as ProbeWorld).plingsideProbe?.(JSON.parse(text), instance),
      }),
    });
  const answers = await call();
  if (answers.every(({ result }) => result?.probed)) return answers;
  await chrome.scripting.executeScript({ target, injectImmediately: true, files: ["content/probe/main.js"] });
  return call();
}

async function probePage(probe: Probe, page: Page): Promise<Probed> {
  const [answer] = await ask(
    { tabId: page.tab, documentIds: [documentOf(page)] },
    probe,
    page.announcement.instance,
  );
  const probed = answer?.result?.probed;
  if (!probed)
    throw new ProblemError({
      code: "page_failed",
      message: "The page could not be inspected.",
      hint: "Reload it.",
    });
  for (const finding of probed.checked?.findings ?? [])
    Object.assign(finding, { origin: page.origin, page: page.key });
  for (const control of probed.checked?.undeclared ?? []) control.page = page.key;
  return probed;
}

async function probeSilentDocuments(probe: Probe, pages: Page[]): Promise<Probed> {
  const tabId = probe.tab || (await chrome.tabs.query({ active: true }))[0]?.id || 0;
  // The browser's own pages take no script, and have no declarations either.
  const answers = await ask({ tabId, allFrames: true }, probe).catch(() => []);
  const silent = answers.filter(({ documentId }) => !pages.some((page) => documentOf(page) === documentId));
  const findings = silent.flatMap(({ result }) =>
    (result?.probed?.checked?.findings ?? []).map((finding) => ({ ...finding, origin: result?.origin })),
  );
  return { checked: { findings } };
}

export function probe(request: Probe, pages: Page[]): Promise<Probed> {
  if (!request.page) return probeSilentDocuments(request, pages);
  const page = pages.find(({ key }) => key === request.page);
  if (!page) throw new ProblemError(NO_PAGE);
  return probePage(request, page);
}
