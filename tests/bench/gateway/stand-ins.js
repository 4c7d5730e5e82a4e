// A page of 24 rows and a model, for loads that no browser could put on two cores.

export const ORIGIN = "https://tasks.example";

export const PAGE = {
  key: "document/runtime",
  url: `${ORIGIN}/`,
  announcement: { protocol: "pling.surface/0.1", confirms: "client", features: ["overview"] },
};

const records = Array.from({ length: 24 }, (_, n) => ({
  id: `t${n + 1}`,
  label: `Archive the folder number ${n + 1}`,
  fields: { done: false, text: `Archive the folder number ${n + 1}`, priority: "medium" },
  position: n + 1,
}));

const onRows = (id, description, effect) => ({
  id,
  description,
  effect,
  record: { param: "record", total: 24 },
});

const snapshot = (shown) => ({
  capabilities: [
    onRows("toggle", "Complete or reopen a task", "write"),
    onRows("remove", "Delete a task", "destructive"),
  ],
  context: {
    records: shown,
    recordIds: records.map(({ id }) => id),
    recordsTotal: 24,
    state: { filter: "all" },
  },
});

export function responseTo({ request: { id, method, input }, overview }) {
  const envelope = { protocol: "pling.surface/0.1", id, ok: true };
  if (method === "describe") {
    const wanted = [input?.record ?? []].flat();
    const { offset = 0, limit = 30 } = input ?? {};
    const found = records.filter((one) => wanted.length === 0 || wanted.includes(one.id));
    return { ...envelope, result: snapshot(found.slice(offset, offset + limit)) };
  }
  const result = { result: { ok: true, action: { id: "toggle" }, returned: true } };
  return { ...envelope, result, overview: overview ? snapshot(records) : undefined };
}

/** Streams a call or, with none, a word. */
export function replyWith(response, call) {
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const delta = call
    ? {
        tool_calls: [
          { index: 0, id: `call_${Math.random()}`.replace(".", ""), type: "function", function: called },
        ],
      }
    : { content: "Done." };
  const chunk = {
    choices: [{ delta, finish_reason: call ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: 1000, completion_tokens: 20 },
  };
  response
    .writeHead(200, { "content-type": "text/event-stream" })
    .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
}
