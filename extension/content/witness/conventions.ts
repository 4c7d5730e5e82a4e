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

/** Reads the body that came with a status of success. One that is in part a failure gives both states. */
export function readAnswer(text: unknown, status: number, isGraphQL = false): SentWrite[] {
  const answer = parse(text);
  const inner = statusIn(answer);
  if (inner) return [{ state: "answered", status: inner }];
  const states = new Set(isGraphQL ? [answer].flat().flatMap(mutationStates) : []);
  if (states.size === 0) states.add(isFailure(answer) ? "rejected" : "answered");
  return [...states].map((state) => ({ state, status }));
}

/** A session that has run out answers every request with its form to sign in. */
export const asksForPassword = (html: string): boolean => /<input[^>]+type=["']?password/i.test(html);

/** Roughly the registrable domain, which is enough to tell an app's own servers from a third party's. */
const siteOf = (host: string) => host.split(".").slice(-2).join(".");

export const isThirdParty = (url: URL): boolean => siteOf(url.hostname) !== siteOf(location.hostname);
