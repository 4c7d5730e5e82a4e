// A bridge, WebMCP or an older runtime does not call the witness. So each of their invokes is followed as our
// runtime would follow it, and the activity is added to the response.
import { type ActionResult, isObject, readDetail, SURFACE } from "../../../protocol";
import { drain, windDown } from "../../../runtime/executor/settle";
import { Work } from "../../../runtime/executor/work";

type Detail = Record<string, unknown> & { response: Record<string, unknown> };

/** The invoke that is being watched. Its responses are held back until the page has settled. */
let watched: { id: unknown; instance: unknown; work: Work; answer: (detail: Detail) => void } | undefined;

async function watch(
  id: unknown,
  instance: unknown,
  capability: unknown,
  signal: AbortSignal,
): Promise<void> {
  watched?.work.tracer.stop();
  const work = new Work({ isForeign: true });
  work.tracer.enter();
  const detail = await new Promise<Detail>((answer) => {
    watched = { id, instance, work, answer };
    // A page that posts a form may be gone before it has answered.
    void work.leaving.then(() => {
      const result = { result: { ok: true, action: { id: capability, description: "" }, navigating: true } };
      const response = { protocol: SURFACE, id, ok: true, result };
      if (work.activity().departure === "post") answer({ instance, response });
    });
  });
  const { result: answer } = detail.response;
  const result = (isObject(answer) && isObject(answer.result)
    ? answer.result
    : {}) as unknown as ActionResult;
  const settle = () => drain(work, { signal }).then(() => result);
  if (!result.unsettled) await settle();
  // A runtime warns of a write that changed nothing.
  if (result.warning) await work.linger(result, signal, settle);
  const response = { activity: work.activity(), ...detail.response };
  windDown(work);
  if (watched?.id === id) watched = undefined;
  document.dispatchEvent(
    new CustomEvent("pling:response", { detail: JSON.stringify({ ...detail, response }) }),
  );
}

function hearRequest(event: Event, signal: AbortSignal): void {
  const { request, instance, isForeign } = readDetail(event) ?? {};
  if (isForeign && isObject(request)) void watch(request.id, instance, request.capability, signal);
}

function hearResponse(event: Event): void {
  const detail = watched && readDetail(event);
  if (!watched || !isObject(detail?.response) || detail.response.id !== watched.id) return;
  // Another runtime's word must not take the place of the one that was asked.
  const { instance = watched.instance } = detail;
  if (watched.instance !== undefined && instance !== watched.instance) return;
  event.stopImmediatePropagation();
  watched.answer(detail as Detail);
}

export function watchForeignInvokes(signal: AbortSignal): void {
  addEventListener("pling:request", (event) => hearRequest(event, signal), { capture: true, signal });
  addEventListener("pling:response", hearResponse, { capture: true, signal });
}
