// The extension's side of the page binding: requests out, and bounded responses back.
import { isObject, readDetail } from "../../protocol";
import type { FromContent, ToContent } from "../common/ports";
import { watchDeparture } from "./departure";
import { world } from "./world";

const MOST_BYTES = 1024 * 1024;
const MOST_DEPTH = 64;

interface Waiting {
  instance: string | undefined;
  reply: (message: FromContent) => void;
  ended: AbortController;
  judgeDeparture: ReturnType<typeof watchDeparture>;
  isAnswered?: boolean;
}

const waiting = new Map<string, Waiting>();

export function dispatch(event: string, detail: object): void {
  document.dispatchEvent(new CustomEvent(`pling:${event}`, { detail: JSON.stringify(detail) }));
}

export function relay(message: ToContent, reply: Waiting["reply"]): void {
  if (message.event === "forget") {
    forget(message.detail.id);
    return;
  }
  if (message.event === "request") {
    const { request, instance } = message.detail;
    const ended = new AbortController();
    waiting.set(request.id, { instance, reply, ended, judgeDeparture: watchDeparture(ended.signal) });
    document.addEventListener("pling:response", hear);
  }
  dispatch(message.event, message.detail);
}

export function forgetAll(): void {
  for (const id of waiting.keys()) forget(id);
}

function forget(id: string): void {
  // With no reason given, the browser would make an exception, which is slow.
  waiting.get(id)?.ended.abort(0);
  waiting.delete(id);
  if (waiting.size === 0) document.removeEventListener("pling:response", hear);
}

function refuse(id: string, cause: string): void {
  const hint = "The site must send less: fewer records, or shorter fields and state.";
  waiting
    .get(id)
    ?.reply({ id, problem: { code: "page_too_large", message: `The page's response ${cause}.`, hint } });
  forget(id);
}

function tooDeep(value: unknown, room: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => tooDeep(inner, room - 1));
}

async function hear(event: Event): Promise<void> {
  const text: unknown = (event as CustomEvent).detail;
  if (typeof text !== "string") return;
  if (text.length > MOST_BYTES || new TextEncoder().encode(text).length > MOST_BYTES) {
    // It is not parsed, so whose answer it is stays unknown.
    for (const id of waiting.keys()) refuse(id, "is larger than 1 MiB");
    return;
  }
  const { instance, response } = readDetail(event) ?? {};
  if (!isObject(response) || typeof response.id !== "string") return;
  const request = waiting.get(response.id);
  if (
    !request ||
    request.isAnswered ||
    (instance !== undefined && request.instance !== undefined && instance !== request.instance)
  )
    return;
  if (tooDeep(response, MOST_DEPTH)) return refuse(response.id, `is nested more than ${MOST_DEPTH} deep`);
  request.isAnswered = true;
  await request.judgeDeparture(response);
  request.reply({ id: response.id, response, destination: world.plingsideNavigation?.destination.url });
  forget(response.id);
}
