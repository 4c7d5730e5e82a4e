// What OpenAI answers with 400, so that the scripted server is no more forgiving than the real one.
const MAX_TOOLS = 128;
const NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const NOT_AT_THE_TOP = ["anyOf", "oneOf", "allOf", "enum", "not"];

/** The reason for refusing a Chat Completions request, if there is one. */
export const refusalOf = ({ tools, messages }): string | undefined =>
  (tools && faultOfTools(tools)) ?? faultOfMessages(messages);

function faultOfTools(tools) {
  if (tools.length < 1 || tools.length > MAX_TOOLS) {
    return `Invalid 'tools': expected an array with a length from 1 to ${MAX_TOOLS}.`;
  }
  const names = new Set();
  for (const [index, tool] of tools.entries()) {
    const { name, parameters } = tool.function;
    if (!NAME.test(name) || names.has(name)) {
      return `Invalid 'tools[${index}].function.name': it must be unique and match '${NAME.source}'.`;
    }
    names.add(name);
    const fault = parameters && faultOfSchema(parameters);
    if (fault) return `Invalid schema for function '${name}': ${fault}.`;
  }
  return undefined;
}

function faultOfSchema(schema) {
  if (schema.type !== "object" || NOT_AT_THE_TOP.some((keyword) => keyword in schema)) {
    return `schema must have type 'object' and not have ${NOT_AT_THE_TOP.join("/")} at the top level`;
  }
  if (!schema.properties) return "object schema missing properties";
  return lacksItems(schema) ? "array schema missing items" : undefined;
}

function lacksItems({ type, items, properties = {}, anyOf = [], oneOf = [], allOf = [] }) {
  if ([type].flat().includes("array") && !items) return true;
  return [items, ...Object.values(properties), ...anyOf, ...oneOf, ...allOf].filter(Boolean).some(lacksItems);
}

function faultOfMessages(messages) {
  let open = new Set();
  for (const { role, tool_call_id, tool_calls = [] } of [...messages, { role: "assistant" }]) {
    if (role === "tool") {
      if (!open.delete(tool_call_id)) return `The result ${tool_call_id} answers no call before it.`;
    } else if (open.size > 0) return `The calls ${[...open]} have no results after them.`;
    else open = new Set(tool_calls.map(({ id }) => id));
  }
  return undefined;
}
