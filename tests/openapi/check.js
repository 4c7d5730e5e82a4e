// Checks the host's requests, and the replies of the Go and the scripted mocks, against OpenAI's OpenAPI document.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { call, serveModel } from "../support/model";

const SCHEMAS = {
  completions: { request: "CreateChatCompletionRequest", event: "CreateChatCompletionStreamResponse" },
  responses: { request: "CreateResponse", event: "ResponseStreamEvent" },
};

const path = process.argv[2];
if (!path) {
  console.error("Name OpenAI's document: make check-openapi SPEC=openapi.json (or .json.gz)");
  process.exit(2);
}

/** Turns OpenAPI's dialect into JSON Schema. The branches of its oneOf overlap, so one that fits is enough. */
function asJsonSchema(_key, node) {
  if (node?.constructor !== Object) return node;
  const { nullable, oneOf, $recursiveAnchor, $recursiveRef, ...schema } = node;
  if (oneOf) schema.anyOf = oneOf;
  return nullable === true ? { anyOf: [schema, { type: "null" }] } : schema;
}

const file = readFileSync(path);
const { components } = JSON.parse(String(path.endsWith(".gz") ? gunzipSync(file) : file), asJsonSchema);
const Ajv = createRequire(resolve(".tools/openapi/package.json"))("ajv/dist/2020");
const ajv = new Ajv({ strict: false, validateSchema: false, validateFormats: false });
ajv.addSchema({ components }, "openai");

/** The schemas allow any other field, but the service refuses one. */
function fieldsOf({ $ref, allOf = [], properties = {} }) {
  if ($ref) return fieldsOf(components.schemas[$ref.split("/").at(-1)]);
  return [...Object.keys(properties), ...allOf.flatMap(fieldsOf)];
}

let checked = 0;
let faults = 0;
function check(name, value, unknown = []) {
  checked++;
  const validate = ajv.getSchema(`openai#/components/schemas/${name}`);
  if (validate(value) && unknown.length === 0) return;
  faults++;
  const reasons = new Set(validate.errors?.map(({ instancePath, message }) => `${instancePath} ${message}`));
  console.error(`${name}: ${JSON.stringify(value)}`, [
    ...reasons,
    ...unknown.map((key) => `${key} is unknown`),
  ]);
}

function checkStream(name, text) {
  for (const [, data] of text.matchAll(/^data: (\{.*)$/gm)) check(name, JSON.parse(data));
}

const record = resolve("dist/exchanges.json");
const test = [
  "test",
  "./host/internal/llm/model",
  "-run=TestAWholeConversationWithOpenAI",
  `-record=${record}`,
];
execFileSync("go", test, { stdio: "inherit" });
for (const { Path, Request, Reply } of JSON.parse(readFileSync(record, "utf8"))) {
  const names = SCHEMAS[Path.split("/").at(-1)];
  const request = JSON.parse(Request);
  const known = fieldsOf(components.schemas[names.request]);
  const unknown = Object.keys(request).filter((key) => !known.includes(key));
  check(names.request, request, unknown);
  checkStream(names.event, Reply);
}

const model = await serveModel();
const ask = async () => {
  const body = JSON.stringify({ model: "scripted", messages: [{ role: "user", content: "Hello" }] });
  return (await fetch(`${model.url}/chat/completions`, { method: "POST", body })).text();
};
for (const reply of ["Hello", [call("a"), call("b", { n: 1 })]]) {
  model.will(reply);
  checkStream(SCHEMAS.completions.event, await ask());
}
check("ErrorResponse", JSON.parse(await ask()));
await model.close();

console.log(`${checked - faults} of ${checked} requests and events follow the document.`);
process.exitCode = faults > 0 ? 1 : 0;
