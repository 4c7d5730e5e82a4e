// Loads teaching's script into a tab when the host asks for it, and joins the answers of its documents.
import type { Address, Page, TabRef, Taught, Teaching } from "../../protocol";
import { PACK_FORMAT, PACK_INSTANCE } from "../../protocol/constants.gen";
import { known, ProblemError } from "../../protocol/problem";
import type { TeachWorld } from "../content/teach/main";

const NO_SITE = known(
  "no_page",
  "This tab shows no site that can be taught.",
  "Open the site, and try again.",
);
const UNWELCOME = known(
  "no_page",
  "This page declares its own actions or has opted out, so it gets no pack.",
  "Ask the site's developer for the actions that you miss.",
);

async function tabOf(id: number): Promise<chrome.tabs.Tab | undefined> {
  return id ? chrome.tabs.get(id).catch(() => undefined) : (await chrome.tabs.query({ active: true }))[0];
}

export async function addressOf({ tab }: TabRef): Promise<Address> {
  const url = URL.parse((await tabOf(tab))?.url ?? "");
  if (!url?.protocol.startsWith("http")) throw new ProblemError(NO_SITE);
  return { origin: url.origin, url: url.href };
}

/** A document of another origin, be it a frame or the tab's next page, does nothing. */
async function ask(tabId: number, teaching: Teaching) {
  const target = { tabId, allFrames: true };
  const call = () =>
    chrome.scripting.executeScript({
      target,
      args: [JSON.stringify(teaching), teaching.origin ?? ""],
      // As text, because the browser would reorder an object's keys.
      func: (text, origin) =>
        self.origin === origin
          ? JSON.stringify((globalThis as TeachWorld).plingsideTeach?.(JSON.parse(text)) ?? null)
          : "{}",
    });
  let answers = await call();
  const frameIds = answers.filter(({ result }) => result === "null").map(({ frameId }) => frameId);
  if (frameIds.length > 0) {
    await chrome.scripting.executeScript({ target: { tabId, frameIds }, files: ["content/teach/main.js"] });
    answers = await call();
  }
  type Lesson = ReturnType<NonNullable<TeachWorld["plingsideTeach"]>>;
  return answers
    .sort((a, b) => a.frameId - b.frameId)
    .map(({ result }): Lesson => JSON.parse(result ?? "{}") ?? {});
}

export async function teach(teaching: Teaching, pages: Page[]): Promise<Taught> {
  const tab = (await tabOf(teaching.tab))?.id ?? 0;
  const isOwn = (page: Page) =>
    page.tab === tab && page.top && !page.announcement.instance?.startsWith(PACK_INSTANCE);
  if (pages.some(isOwn)) throw new ProblemError(UNWELCOME);
  const lessons = await ask(tab, teaching).catch(() => Promise.reject(new ProblemError(NO_SITE)));
  if (lessons[0]?.isUnwelcome) throw new ProblemError(UNWELCOME);
  if (!teaching.draft) return { picked: lessons.find(({ picked }) => picked)?.picked };
  const name = new URL(teaching.origin ?? "").host.replace(/[^\w.-]+/g, "-").replace(/^\W+/, "");
  const declare = lessons.flatMap(({ rules }) => rules ?? []);
  return { draft: { format: PACK_FORMAT, name, match: [`${teaching.origin}/*`], declare } };
}
