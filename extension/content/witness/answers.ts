// Reads what a server said to a write.
import type { SentWrite } from "../../../protocol";
import { isSignIn, LONGEST_BODY, readAnswer } from "./conventions";
import type { Write } from "./weigh";

export const LOST: SentWrite = { state: "lost" };

/** `finalURL` is given if the request was redirected. */
function outcomeOf({ graphQL }: Write, status: number, text: unknown, finalURL?: string): SentWrite[] {
  // An error after a redirect is the next page's, and the write may have been taken before it.
  if (finalURL && (status >= 400 || isSignIn(finalURL, text))) return [LOST];
  if (status >= 300) return [{ state: "answered", status }];
  return readAnswer(text, status, graphQL !== undefined);
}

/** Reads a copy of a body, and lets go of it as soon as it cannot be a failure's: it may be a stream without end. */
async function peek(response: Response, signal: AbortSignal): Promise<string> {
  const reader = response.clone().body?.pipeThrough(new TextDecoderStream(), { signal }).getReader();
  let text = "";
  try {
    while (reader && text.length <= LONGEST_BODY && (response.redirected || /^\s*([[{]|$)/.test(text))) {
      const { done, value } = await reader.read();
      if (done) break;
      text += value;
    }
    return text;
  } catch (thrown) {
    // The page may stop reading once it has the status, which takes nothing back.
    if ((thrown as Error)?.name === "AbortError") return "";
    throw thrown;
  } finally {
    reader?.cancel().catch(() => {});
  }
}

export async function hearResponse(
  write: Write,
  response: Response,
  signal: AbortSignal,
): Promise<SentWrite[]> {
  const { ok, status, headers, redirected, url, type } = response;
  if (type === "opaque") return [LOST];
  if (type === "opaqueredirect") return [{ state: "answered" }];
  const mayObject = ok && /[/+]json|text\/(plain|html)/i.test(headers.get("content-type") ?? "text/plain");
  return outcomeOf(write, status, mayObject && (await peek(response, signal)), redirected ? url : undefined);
}

export function hearXHR(write: Write, request: XMLHttpRequest): SentWrite[] {
  const { status, response, responseType, responseURL } = request;
  const text = responseType === "json" ? JSON.stringify(response) : response;
  const isRedirected = responseURL !== write.url.href.split("#")[0];
  return status ? outcomeOf(write, status, text, isRedirected ? responseURL : undefined) : [LOST];
}

/** Notes when the page looks at an answer in any way, which it does not for a beacon. */
export function noticeReading(response: Response, write: Write): void {
  for (const name of ["ok", "status", "json", "text", "body"]) {
    Object.defineProperty(response, name, {
      configurable: true,
      get() {
        write.isRead = true;
        return Reflect.get(Response.prototype, name, response);
      },
      // A library may put a method of its own in its place.
      set: (value) => Object.defineProperty(response, name, { value, writable: true, configurable: true }),
    });
  }
}
