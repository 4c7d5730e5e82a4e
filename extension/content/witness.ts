// Loaded into the own world of a page that does not tell what its actions send: a bridge, WebMCP, an older
// runtime. It watches each invoke as our runtime would, and adds the activity to the page's response.
import { isObject, readDetail, SURFACE } from "../../protocol";
import { within } from "../../runtime/dom/time";
import { drain, windDown } from "../../runtime/executor/settle";
import { Work } from "../../runtime/executor/work";
import * as LIMIT from "../../runtime/limits";
import { tapRequests } from "../../runtime/watch/taps";

const RETIRE = "plingside:retire-witness";
const retired = new AbortController();
const { signal } = retired;

type Detail = Record<string, unknown> & { response: Record<string, unknown> };

/** The invoke that is being watched. Its responses are held back until the page has settled. */
let watched: { id: unknown; work: Work; answer: (detail: Detail) => void } | undefined;

async function watch(id: unknown, instance: unknown, capability: unknown): Promise<void> {
  watched?.work.tracer.stop();
  const work = new Work({ isForeign: true });
  work.tracer.enter();
  const detail = await new Promise<Detail>((answer) => {
    watched = { id, work, answer };
    // A page that posts a form may be gone before it has answered.
    void work.leaving.then(() => {
      const result = { result: { ok: true, action: { id: capability, description: "" }, navigating: true } };
      const response = { protocol: SURFACE, id, ok: true, result };
      if (work.activity().departure === "post") answer({ instance, response });
    });
  });
  const { result } = detail.response;
  const { unsettled, warning } = isObject(result) && isObject(result.result) ? result.result : ({} as Detail);
  if (warning && !unsettled && !work.hasWritten) await within(LIMIT.QUIET_MS, work.writing, work.leaving);
  if (!unsettled) await drain(work, { signal });
  const response = { activity: work.activity(), ...detail.response };
  windDown(work);
  if (watched?.id === id) watched = undefined;
  document.dispatchEvent(
    new CustomEvent("pling:response", { detail: JSON.stringify({ ...detail, response }) }),
  );
}

function hearRequest(event: Event): void {
  const { request, instance } = readDetail(event) ?? {};
  if (isObject(request) && request.method === "invoke") void watch(request.id, instance, request.capability);
}

function hearResponse(event: Event): void {
  const detail = watched && readDetail(event);
  if (!watched || !isObject(detail?.response) || detail.response.id !== watched.id) return;
  event.stopImmediatePropagation();
  watched.answer(detail as Detail);
}

// A worker that has been restarted loads this again.
dispatchEvent(new Event(RETIRE));
addEventListener(RETIRE, () => retired.abort(), { signal });
addEventListener("pling:request", hearRequest, { capture: true, signal });
addEventListener("pling:response", hearResponse, { capture: true, signal });
tapRequests();
