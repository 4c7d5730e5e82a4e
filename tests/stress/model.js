// A scripted model that makes each task's writes in turn. It is stubborn: one that ends as unknown, it tries again.
import { json } from "node:stream/consumers";
import { serve } from "../support/site";

const event = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;

const calling = ({ row, note, name = "note", input = { record: row, text: note } }) => ({
  tool_calls: [
    {
      index: 0,
      id: note,
      function: { name, arguments: JSON.stringify(input) },
    },
  ],
});

/** The call in a broken stream looks whole. It is in no task, so it shows up if it is ever run. */
const unfinished = (response) => response.write(event(calling({ row: "r0", note: "unfinished" })));

export const STREAM_FAULTS = {
  "cut the stream": (response) => unfinished(response) && response.end(),
  "reset the stream": (response) => unfinished(response) && setTimeout(() => response.destroy(), 5),
  "stall the stream": unfinished,
  "rate-limit the model": (response) => response.writeHead(429, { "retry-after": "1" }).end("{}"),
};

function nextWrite(task, { role, content }) {
  if (role === "tool" && content.startsWith("Unknown")) return task.writes[task.sent - 1];
  if (role === "tool" && !/^(Done|It ran)/.test(content)) return undefined;
  return task.writes[task.sent++];
}

/** A task is `{ id, writes, beforeReply }`, and its request is its id. `beforeReply` may take over the response. */
export async function serveWriter() {
  const tasks = new Map();
  const server = await serve(async (request, response) => {
    const body = request.method === "POST" && (await json(request).catch(() => undefined));
    const text = body?.messages?.findLast(({ role }) => role === "user").content;
    const task = tasks.get(text?.split("\n").at(-1));
    if (!task) return response.writeHead(404).end();
    if (await task.beforeReply?.(task.sent, response, body)) return undefined;
    const write = nextWrite(task, body.messages.at(-1));
    const reply = write
      ? event(calling(write), "tool_calls")
      : event({ content: "All of it is done." }, "stop");
    return response.end(`${reply}data: [DONE]\n\n`);
  });
  return {
    tasks,
    env: {
      PLINGSIDE_PROVIDER: "openai",
      PLINGSIDE_BASE_URL: `${server.url}/v1`,
      PLINGSIDE_MODEL: "scripted",
    },
    close: server.close,
  };
}
