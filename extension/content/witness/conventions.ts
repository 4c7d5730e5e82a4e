// What servers and their clients conventionally mean by a body.
import { isFailure, isObject, type SentWrite } from "../../../protocol";

/** A longer body is no failure's, and is not parsed. */
export const LONGEST_BODY = 256 * 1024;

function parse(text: unknown): unknown {
  if (typeof text !== "string" || text.length > LONGEST_BODY) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const OPERATION = /(?:^|\})\s*(query|mutation|subscription)\b|^\s*\{/g;

/** GraphQL sends its reads by POST too. Gives what a request's body does, if it is GraphQL. */
export function graphQLKind(body: unknown): "read" | "write" | undefined {
  const documents = [parse(body)].flat().map((one) => (isObject(one) ? one.query : undefined));
  const operations = documents.map((text) =>
    typeof text === "string" && text.includes("{") ? [...text.replace(/#.*/g, "").matchAll(OPERATION)] : [],
  );
  if (operations.length === 0 || operations.some((found) => found.length === 0)) return undefined;
  return operations.flat().some(([, kind]) => kind === "mutation") ? "write" : "read";
}

/** Each of GraphQL's mutations succeeds or fails alone, and may say so in its own payload. */
function mutationStates(answer: unknown): SentWrite["state"][] {
  const payloads = isObject(answer) && isObject(answer.data) ? Object.values(answer.data) : [];
  const states = payloads
    .filter((payload) => payload !== null)
    .map((payload) =>
      isFailure(payload) || (isObject(payload) && isFailure({ errors: payload.userErrors }))
        ? "rejected"
        : "answered",
    );
  return isFailure(answer) ? [...states, "rejected"] : states;
}

/** Many backends answer 200 to everything, and put the real status in the body, beside a message. */
function statusIn(answer: unknown): number | undefined {
  if (!isObject(answer) || "id" in answer || typeof (answer.message ?? answer.msg) !== "string")
    return undefined;
  const status = Number(answer.code ?? answer.statusCode ?? answer.status);
  return status >= 400 && status < 600 ? status : undefined;
}

/** Some bodies read as a failure and as a success alike: a record's own status, or work that was done in part. */
function statesOf(answer: unknown): SentWrite["state"][] {
  if (Array.isArray(answer)) return answer.filter(isObject).flatMap(statesOfItem);
  if (!isObject(answer)) return [];
  const { status, ...rest } = answer;
  const isCount = ([key, value]: [string, unknown]) =>
    typeof value === "number" && value > 0 && !/code|status|err|fail|time/i.test(key);
  const isPartial =
    Array.isArray(answer.errors) &&
    isFailure(answer) &&
    !isFailure({ ...answer, errors: [] }) &&
    Object.entries(answer).some(isCount);
  const isOwnStatus = "id" in answer && isFailure(answer) && !isFailure(rest);
  const maySayFailed = !("id" in answer) && (status === false || /^fail(ed|ure)$/i.test(String(status)));
  if (isPartial || isOwnStatus || (maySayFailed && !isFailure(rest))) return ["answered", "rejected"];
  return isFailure(answer) ? ["rejected"] : [];
}

/** A list may be the records themselves, so only a plain verdict counts there. */
function statesOfItem({ ok, success }: Record<string, unknown>): SentWrite["state"] {
  return ok === false || success === false ? "rejected" : "answered";
}

/** Reads the body that came with a status of success. One that may be a failure, or is one in part, gives both states. */
export function readAnswer(text: unknown, status: number, isGraphQL = false): SentWrite[] {
  const answer = parse(text);
  const inner = statusIn(answer);
  if (inner) return [{ state: "answered", status: inner }];
  const states = isGraphQL ? [answer].flat().flatMap(mutationStates) : statesOf(answer);
  return [...new Set(states.length > 0 ? states : (["answered"] as const))].map((state) => ({
    state,
    status,
  }));
}

const SIGN_IN =
  /(^|[/_.-])(log[_-]?(in|on)|sign[_-]?(in|on)|sso|saml2?|oauth2?|authori[sz]e|authenticate)([/.]|$)/i;

/** A session that has run out answers every request by a redirect to its page to sign in. */
export const isSignIn = (url: string, html?: unknown): boolean =>
  SIGN_IN.test(new URL(url).pathname) ||
  (typeof html === "string" && /<input[^>]+type=["']?password/i.test(html));

const TRACKING =
  /(^|\/)_?(analytics|beacon|collect|telemetry|track(ing)?|metrics?|rum|ping|heartbeat)(\/|$)/i;

/** Whether an address is of the kind that takes a page's statistics. */
export const isTracking = (url: URL): boolean => TRACKING.test(url.pathname);

/** Roughly the registrable domain, which is enough to tell an app's own servers from a third party's. */
const siteOf = (host: string) => host.split(".").slice(-2).join(".");

export const isThirdParty = (url: URL): boolean => siteOf(url.hostname) !== siteOf(location.hostname);
