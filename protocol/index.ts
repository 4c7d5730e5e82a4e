import type { Announcement, DescribeInput, Failure, SurfaceRequest } from "./types.gen";

export type * from "./types.gen";

export const SURFACE = "pling.surface/0.1";

/** The number of the JSON-RPC messages; see Version in methods.go. */
export const VERSION = 1;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const hasContent = (value: unknown): boolean =>
  typeof value === "object" && value !== null
    ? Object.values(value).some((part) => part !== null)
    : Boolean(value);

/** Whether a server's answer or a tool's result says, in one of the conventional ways, that it failed. */
export function isFailure(value: unknown): boolean {
  if (!isObject(value)) return false;
  if (value.ok === false || value.success === false || value.isError === true) return true;
  if (value.ok === true || value.success === true) return false;
  const hasFailed = typeof value.status === "string" && /^(error|fail)$/i.test(value.status);
  return hasFailed || hasContent(value.error) || hasContent(value.errors);
}

const isText = (value: unknown, most: number): value is string =>
  typeof value === "string" && value !== "" && value.length <= most;

const isWhole = (value: unknown, least: number, most: number): boolean =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

/** Reads the detail of a binding event, which is a JSON object in a string. */
export function readDetail(event: Event): Record<string, unknown> | undefined {
  try {
    const detail: unknown = JSON.parse((event as CustomEvent<string>).detail);
    return isObject(detail) ? detail : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps what is well formed in an announcement, and fills in its defaults. */
export function readAnnouncement(detail: unknown): Announcement | undefined {
  if (!isObject(detail) || detail.protocol !== SURFACE) return undefined;
  const { instance, app, confirms, features } = detail;
  if (instance !== undefined && !isText(instance, 200)) return undefined;
  return {
    protocol: SURFACE,
    ...(instance !== undefined && { instance }),
    ...(isText(app, 200) && { app }),
    confirms: confirms === "client" ? "client" : "page",
    features: Array.isArray(features) ? features.filter((name) => isText(name, 40)).slice(0, 20) : [],
  };
}

type Rule = [valid: (value: unknown, input: Record<string, unknown>) => boolean, wanted: string];

const textRule: Rule = [(value) => isText(value, 1000), "a text of 1 to 1000 characters"];

const isOneOf = (value: unknown, options: string): boolean => options.split(" ").includes(value as string);

const isScalar = (value: unknown): boolean =>
  value === null || isOneOf(typeof value, "string number boolean");

const isCondition = (one: unknown): boolean =>
  isObject(one) &&
  isText(one.field, 1000) &&
  (one.op === "in"
    ? Array.isArray(one.value) && one.value.every(isScalar)
    : isOneOf(one.op, "eq ne lt lte gt gte contains") && isScalar(one.value));

const describeRules: Record<keyof DescribeInput, Rule> = {
  record: [
    (value) => isWhole([value].flat().length, 1, 20) && [value].flat().every((id) => isText(id, 1000)),
    "an id, or 1 to 20 ids",
  ],
  offset: [(value) => isWhole(value, 0, Number.MAX_SAFE_INTEGER), "a whole number from 0"],
  limit: [(value, { where }) => isWhole(value, 1, where ? 1000 : 100), "a whole number from 1 to 100"],
  capabilities: [(value) => value === "full" || value === "changed", '"full" or "changed"'],
  query: textRule,
  focus: textRule,
  collection: textRule,
  where: [
    (value) => Array.isArray(value) && value.length <= 20 && value.every(isCondition),
    "up to 20 of {field, op, value}",
  ],
  sort: [
    (value) => isObject(value) && isText(value.field, 1000) && isOneOf(value.order ?? "asc", "asc desc"),
    "{field, order}",
  ],
  summarize: [
    (value) =>
      isObject(value) &&
      (value.op === "count" || (isOneOf(value.op, "sum min max") && isText(value.field, 1000))),
    "{op, field, by}",
  ],
  window: [(value) => value === "viewport" || value === "overview", '"viewport" or "overview"'],
};

const invalid = (message: string): Failure => ({ code: "INVALID_REQUEST", message });

/** Gives the protocol failure that a request envelope earns, or nothing if it is a SurfaceRequest. */
export function checkRequest(request: unknown): Failure | undefined {
  if (!isObject(request)) return invalid("A request must be an object.");
  const { protocol, id, method, capability, input = {} } = request as Record<keyof SurfaceRequest, unknown>;
  if (protocol !== SURFACE) {
    return { code: "PROTOCOL_VERSION_UNSUPPORTED", message: `The protocol must be ${SURFACE}.` };
  }
  if (!isText(id, 1000)) return invalid("A request needs an id.");
  if (method !== "describe" && method !== "invoke") {
    return { code: "METHOD_NOT_SUPPORTED", message: "The method must be describe or invoke." };
  }
  if (!isObject(input)) return invalid("The input must be an object.");
  if (method === "invoke")
    return isText(capability, 1000) ? undefined : invalid("Invoke needs a capability.");
  for (const [key, value] of Object.entries(input)) {
    if (!Object.hasOwn(describeRules, key)) return invalid(`Describe has no input "${key}".`);
    const [valid, wanted] = describeRules[key as keyof DescribeInput];
    if (!valid(value, input)) return invalid(`"${key}" must be ${wanted}.`);
    if ("record" in input && !isOneOf(key, "record capabilities focus")) {
      return invalid(`"record" cannot be combined with "${key}".`);
    }
  }
  return undefined;
}
