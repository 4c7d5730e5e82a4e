// A scripted OpenAI-compatible server. It shows that the path works, and nothing about accuracy.
import { json } from "node:stream/consumers";
import { refusalOf } from "./refusals";
import { serve } from "./site";

type Call = { name: string; input: unknown };

/** Words, a call, several calls, or a function of the request that streams words and gives any of these. */
export type Reply =
  string | Call | Call[] | ((request, stream: (words: string) => void) => Reply | Promise<Reply>);

/** A string as input is sent as it is, so it need not be JSON. */
export const call = (name: string, input: unknown = {}): Call => ({ name, input });

export async function serveModel() {
  const script: Reply[] = [];
  const requests = [];

  async function answer(request, response) {
    if (request.method === "GET") {
      response.writeHead(request.url.endsWith("/models") ? 200 : 404, { "content-type": "application/json" });
      return response.end(JSON.stringify({ data: [{ id: "scripted" }] }));
    }
    const body = await json(request);
    requests.push(body);
    const refusal = refusalOf(body) ?? (script.length === 0 ? "The script has run out." : undefined);
    if (refusal) {
      const error = { message: refusal, type: "invalid_request_error", param: null, code: null };
      return response.writeHead(400).end(JSON.stringify({ error }));
    }
    let reply = script.shift();
    response.writeHead(200, { "content-type": "text/event-stream" });
    const head = { id: "scripted", object: "chat.completion.chunk", created: 0, model: body.model };
    const send = (chunk) => response.write(`data: ${JSON.stringify({ ...head, ...chunk })}\n\n`);
    const delta = (delta, finish_reason = null) => send({ choices: [{ index: 0, delta, finish_reason }] });
    while (typeof reply === "function") reply = await reply(body, (content) => delta({ content }));
    if (typeof reply === "string") delta({ content: reply }, "stop");
    else {
      const tool_calls = [reply].flat().map(({ name, input }, index) => ({
        index,
        id: `call_${requests.length}_${index}`,
        type: "function",
        function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
      }));
      delta({ tool_calls }, "tool_calls");
    }
    send({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 } });
    return response.end("data: [DONE]\n\n");
  }

  let server = await serve(answer);
  const url = `${server.url}/v1`;
  return {
    url,
    env: { PLINGSIDE_PROVIDER: "openai", PLINGSIDE_BASE_URL: url, PLINGSIDE_MODEL: "scripted" },
    /** The body of every chat request so far. */
    requests,
    /** Queues the next replies. */
    will: (...replies: Reply[]) => script.push(...replies),
    /** Drops the replies that were not asked for, and the requests so far. */
    forget() {
      script.length = 0;
      requests.length = 0;
    },
    /** The tool results in the latest request. */
    results: (): string[] =>
      requests
        .at(-1)
        .messages.filter(({ role }) => role === "tool")
        .map(({ content }) => content),
    close: () => server.close(),
    async reopen() {
      server = await serve(answer, server.port);
    },
  };
}
