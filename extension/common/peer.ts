import type { Problem } from "../../protocol";
import type { Method, Params, Result } from "../../protocol/client";
import { ProblemError, problemOf } from "../../protocol/problem";

const PROBLEM = -32000;
const NO_SUCH_METHOD = -32601;

interface Message {
  id?: number | string;
  method?: Method;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: Problem };
}

type Handler = (params: never) => unknown;

/** One end of a JSON-RPC 2.0 connection, typed by the protocol, whose errors are problems. */
export class Peer {
  private readonly handlers = new Map<Method, Handler>();
  private readonly waiting = new Map<Message["id"], (reply: Message) => void>();
  private lastId = 0;
  private closedBy?: Problem;

  /** `otherwise` takes the calls that have no handler of their own. */
  constructor(
    private readonly send: (message: object) => void,
    private readonly otherwise?: (method: Method, params: never) => unknown,
  ) {}

  async call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    if (this.closedBy) throw new ProblemError(this.closedBy);
    const id = ++this.lastId;
    const { result, error } = await new Promise<Message>((settle) => {
      this.waiting.set(id, settle);
      try {
        this.send({ jsonrpc: "2.0", id, method, params });
      } catch (thrown) {
        settle(failure(problemOf(thrown)));
      }
    });
    this.waiting.delete(id);
    if (error) throw new ProblemError(error.data ?? this.closedBy ?? problemOf(error.message));
    return result as Result<M>;
  }

  notify<M extends Method>(method: M, params: Params<M>): void {
    this.tell({ method, params });
  }

  handle<M extends Method>(method: M, handler: (params: Params<M>) => unknown): void {
    this.handlers.set(method, handler);
  }

  receive(received: unknown): void {
    const message: Message = Object(received);
    const { id, method, params } = message;
    if (!method) this.waiting.get(id)?.(message);
    else
      void this.answer(method, params as never).then(
        (reply) => id === undefined || this.tell({ id, ...reply }),
      );
  }

  /** Fails every waiting and later call with this problem. */
  close(problem: Problem): void {
    this.closedBy = problem;
    for (const settle of this.waiting.values()) settle(failure(problem));
  }

  private async answer(method: Method, params: never): Promise<Message> {
    const handler = this.handlers.get(method);
    try {
      if (handler) return { result: (await handler(params)) ?? null };
      if (this.otherwise) return { result: (await this.otherwise(method, params)) ?? {} };
      return { error: { code: NO_SUCH_METHOD, message: "Method not found" } };
    } catch (thrown) {
      return failure(problemOf(thrown));
    }
  }

  /** Nobody waits for what is told, and whoever holds the connection learns of its end. */
  private tell(message: Message): void {
    try {
      if (!this.closedBy) this.send({ jsonrpc: "2.0", ...message });
    } catch {}
  }
}

const failure = (problem: Problem): Message => ({
  error: { code: PROBLEM, message: problem.message, data: problem },
});
