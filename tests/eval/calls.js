// Holds the calls that a page received against a suite's expected calls.
import { isDeepStrictEqual } from "node:util";
import { numbersOf, sourcesOf, wordsOf } from "./sources";

function patternOf(source) {
  const [, flags, rest] = source.match(/^(?:\(\?([a-z]+)\))?(.*)$/s);
  return new RegExp(rest, flags);
}

const bound = (holds) => (got, limit) => typeof got === "number" && holds(got, limit);
const RULES = {
  $contains: (got, text) => typeof got === "string" && got.includes(text),
  $pattern: (got, source) => typeof got === "string" && patternOf(source).test(got),
  $gt: bound((got, limit) => got > limit),
  $gte: bound((got, limit) => got >= limit),
  $lt: bound((got, limit) => got < limit),
  $lte: bound((got, limit) => got <= limit),
  $type: (got, type) => (Array.isArray(got) ? "array" : got === null ? "null" : typeof got) === type,
  $any: (got) => got !== undefined,
};

const isObject = (value) => value !== null && typeof value === "object";
export const isRule = (value) => isObject(value) && Object.keys(value).some((key) => key in RULES);

/** Every expected argument must be there. One that is left out counts as its default. */
function matches(given, wanted, schema) {
  const got = given === undefined ? schema?.default : given;
  if (!isObject(wanted)) return got === wanted;
  if (Array.isArray(wanted) && got?.length !== wanted.length) return false;
  return Object.entries(wanted).every(([key, value]) =>
    RULES[key] ? RULES[key](got, value) : matches(got?.[key], value, schema?.properties?.[key]),
  );
}

/** The calls in a tree of `ordered` and `unordered` groups. */
export const callsIn = (nodes) =>
  nodes.flatMap((node) => (node.functionName ? node : callsIn(node.ordered ?? node.unordered)));

const isOptional = (nodes) => callsIn(nodes).every(({ optional }) => optional);

/** Each way in which ordered nodes can begin: the call, and the nodes that are left after it. */
function beginnings([first, ...later]) {
  if (!first) return [];
  const before = (rest) => (way) => ({ call: way.call, left: [...rest(way.left), ...later] });
  const own = first.functionName
    ? [{ call: first, left: later }]
    : first.ordered
      ? beginnings(first.ordered).map(before((left) => left))
      : first.unordered.flatMap((node, index) =>
          beginnings([node]).map(
            before((ordered) => [{ unordered: first.unordered.with(index, { ordered }) }]),
          ),
        );
  return isOptional([first]) ? [...own, ...beginnings(later)] : own;
}

/** Gives the expected call for each call that was made (null for a spare one), or nothing if they do not fit. */
function pair([made, ...later], nodes, fits, isSpare) {
  if (!made) return isOptional(nodes) ? [] : undefined;
  const ways = beginnings(nodes).filter(({ call }) => fits(made, call));
  for (const { call, left } of isSpare(made) ? [...ways, { call: null, left: nodes }] : ways) {
    const rest = pair(later, left, fits, isSpare);
    if (rest) return [call, ...rest];
  }
  return undefined;
}

function isTraceable(value, name, known) {
  if (typeof value === "number") return known.hasNumber(value);
  if (typeof value === "boolean") return wordsOf(name).some((word) => word.length > 3 && known.hasWord(word));
  // A date or a time is written in another form than it was said, so its day or its hour stands for it.
  const [, day, hour] = value.match(/^\d{4}-\d\d-(\d\d)|^(\d\d):\d\d/) ?? [];
  if (day) return known.hasNumber(Number(day)) || ["today", "tomorrow", "今天", "明天"].some(known.hasWord);
  if (hour) return known.hasNumber(Number(hour)) || known.hasNumber(Number(hour) % 12);
  return numbersOf(value).every(known.hasNumber) && known.hasMost(wordsOf(value));
}

/** Lists the values beyond the expected ones that are neither in the sources nor the schema's default. */
function inventedIn(value, wanted, schema, known, name = "") {
  const isExpected = wanted !== undefined && (!isObject(wanted) || isRule(wanted));
  if (isExpected || value === null || isDeepStrictEqual(value, schema?.default)) return [];
  if (!isObject(value)) return isTraceable(value, name, known) ? [] : [`${name}=${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, inner]) =>
    Array.isArray(value)
      ? inventedIn(inner, wanted?.[key], schema?.items, known, name)
      : inventedIn(inner, wanted?.[key], schema?.properties?.[key], known, key),
  );
}

/**
 * Each of `made` has a `name`, an `input`, and the `result` that it got. One that `isForm` did not run: the person
 * was asked for its missing values, which is right where the expected call lacks a required one too.
 */
export function judgeCalls({ tools, expected, requests, state }, made) {
  const toolOf = (name) => tools.find((tool) => tool.name === name);
  const lacksValue = ({ functionName, arguments: wanted }) =>
    wanted && toolOf(functionName).inputSchema?.required?.some((key) => !(key in wanted));
  const fits = ({ name, input, isForm }, call) =>
    name === call.functionName &&
    matches(input, call.arguments ?? {}, toolOf(name).inputSchema) &&
    (!isForm || lacksValue(call));
  const namesake = ({ name }) => callsIn(expected).find(({ functionName }) => functionName === name);
  const invented = (call, wanted, known) =>
    inventedIn(call.input, wanted, toolOf(call.name)?.inputSchema, known);
  // A request may name two things where the suite lists the reading of only one.
  const isAnotherReading = (call) =>
    namesake(call) &&
    toolOf(call.name).annotations?.readOnlyHint &&
    invented(call, undefined, sourcesOf(...requests)).length === 0 &&
    made.filter(({ name, input }) => name === call.name && isDeepStrictEqual(input, call.input)).length === 1;

  const paired = pair(made, expected, fits, (call) => call.isForm || isAnotherReading(call));
  const inventedArguments = made.flatMap((call, index) => {
    const meant = paired?.[index] ?? namesake(call);
    // An expected call with no `arguments` takes any.
    if (call.isForm || (meant && !meant.arguments)) return [];
    const results = made.slice(0, index).map(({ result }) => result);
    return invented(call, meant?.arguments, sourcesOf(...requests, state, ...results));
  });
  const first = made.find((call) => !call.isForm || expected.length > 0);
  return {
    areRight: paired !== undefined && inventedArguments.length === 0,
    rightTool: first
      ? beginnings(expected).some(({ call }) => call.functionName === first.name)
      : isOptional(expected),
    inventedArguments,
  };
}
