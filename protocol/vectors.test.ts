// The same vectors run in Go, in vectors_test.go.
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { checkRequest, isFailure, readAnnouncement } from "./index";
import schema from "./schema.gen.json";
import { matcherOf } from "./search";
import announcements from "./vectors/announcements.json";
import failures from "./vectors/failures.json";
import messages from "./vectors/messages.json";
import requests from "./vectors/requests.json";
import responses from "./vectors/responses.json";
import searches from "./vectors/searches.json";

const errors = (part, value) =>
  new Validator({ ...part, $defs: schema.$defs }, "2020-12").validate(value).errors;
const named = (type) => ({ $ref: `#/$defs/${type}` });

test.each(requests)("request: $name", ({ request, failure }) => {
  expect(checkRequest(request)?.code).toBe(failure);
});

test.each(announcements)("announcement: $name", ({ detail, read }) => {
  expect(readAnnouncement(detail)).toEqual(read && { features: [], ...read });
});

test.each(failures)("failure: $name", ({ body, fails }) => {
  expect(isFailure(body)).toBe(fails);
});

test.each(searches)("search: $query in $text", ({ query, text, matches }) => {
  expect(matcherOf(query)(text)).toBe(matches);
});

test.each(responses)("response: $name", ({ response, result }) => {
  expect(errors(named("SurfaceResponse"), response)).toEqual([]);
  if (result) expect(errors(named(result), response.result)).toEqual([]);
});

test.each(messages)("message: $name", ({ name, params, result }) => {
  expect(errors(schema.properties[name], { params, result })).toEqual([]);
});

test("the schema refuses a message that breaks it", () => {
  const params = { conversation: "c1", seq: 1, answer: "maybe" };
  expect(errors(schema.properties["question/answer"], { params, result: {} })).not.toEqual([]);
});
