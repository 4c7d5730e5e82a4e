// Who the visitor is, and which of their tabs this is.
import { randomId } from "../assistant/random";
import { known, ProblemError } from "../protocol/problem";
import { store, stored, take } from "./storage";

const TOKEN_MS = 10_000;
const JWT = /^[\w-]+\.[\w-]+\.[\w-]+$/;

const NO_TOKEN = known(
  "token_refused",
  "The site gave no token that the assistant can use.",
  "Reload the page, or sign in again.",
);

async function fetchToken(address: string): Promise<string | undefined> {
  const response = await fetch(address, {
    credentials: "include",
    cache: "no-store",
    signal: AbortSignal.timeout(TOKEN_MS),
  });
  // A gateway that admits anonymous visitors takes one who is not signed in.
  if ([204, 401, 403].includes(response.status)) return undefined;
  const body = (await response.text()).trim();
  // A busy or failing site is waited out, and a wrong address is not.
  if (!response.ok) throw response.status < 429 ? new ProblemError(NO_TOKEN) : response;
  if (response.redirected && body.startsWith("<")) return undefined;
  const parsed = /^["{]/.test(body) ? JSON.parse(body) : body;
  return String(parsed.token ?? parsed.access_token ?? parsed);
}

/** Gives the visitor's token as it is now, or nothing for an anonymous one. */
export async function tokenOf(element: Element | undefined): Promise<string | undefined> {
  const address = element?.getAttribute("token-url");
  const token =
    element?.getAttribute("token")?.trim() || (address && (await fetchToken(address))) || undefined;
  if (token !== undefined && !JWT.test(token)) throw new ProblemError(NO_TOKEN);
  return token;
}

/** Gives "" for an anonymous visitor. It is the gateway that checks a token. */
export function visitorOf(token = ""): string {
  try {
    return JSON.parse(atob(`${token.split(".")[1]}`.replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    return "";
  }
}

let secret: string | undefined;

/** It is made only once a visitor with no token has opened the assistant. */
export function anonymousSecret(): string {
  secret ??= stored<string>("visitor", "localStorage") ?? randomId();
  store("visitor", secret, "localStorage");
  return secret;
}

let tab = take<string>("tab") ?? randomId();
addEventListener("pagehide", () => store("tab", tab));
addEventListener("pageshow", () => {
  tab = take<string>("tab") ?? tab;
});

/** It stays the same from one document to the next. */
export const tabId = (): string => tab;
