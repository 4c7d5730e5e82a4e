import {
  createJSONRPCErrorResponse,
  JSONRPCClient,
  JSONRPCServer,
  JSONRPCServerAndClient,
} from "json-rpc-2.0";
import type { Problem } from "../../protocol";
import type { Method, Params, Result } from "../../protocol/client";
import { ProblemError, problemOf } from "../../protocol/problem";

const PROBLEM = -32000;

/** One end of a JSON-RPC connection, typed by the protocol, whose errors are problems. */
export class Peer {
  private readonly rpc: JSONRPCServerAndClient;
  private closedBy?: Problem;

  /** `otherwise` takes the calls that have no handler of their own. */
  constructor(send: (message: object) => void, otherwise?: (method: Method, params: never) => unknown) {
    // A failed call is reported to its caller, so it needs no log.
    const server = new JSONRPCServer({ errorListener: () => {} });
    server.mapErrorToJSONRPCErrorResponse = (id, error) => {
      const problem = problemOf(error);
      return createJSONRPCErrorResponse(id, PROBLEM, problem.message, problem);
    };
    if (otherwise) {
      server.handleMethodNotFound = async ({ id, method, params }) => {
        const result = (await otherwise(method as Method, params as never)) ?? {};
        return id === undefined ? null : { jsonrpc: "2.0", id, result };
      };
    }
    const client = new JSONRPCClient((message) => (this.closedBy ? undefined : send(message)));
    this.rpc = new JSONRPCServerAndClient(server, client);
  }

  async call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    if (this.closedBy) throw new ProblemError(this.closedBy);
    try {
      return await this.rpc.request(method, params, undefined);
    } catch (error) {
      throw new ProblemError((error as { data?: Problem }).data ?? this.closedBy ?? problemOf(error));
    }
  }

  notify<M extends Method>(method: M, params: Params<M>): void {
    this.rpc.notify(method, params, undefined);
  }

  handle<M extends Method>(method: M, handler: (params: Params<M>) => unknown): void {
    this.rpc.addMethod(method, handler);
  }

  receive(message: unknown): void {
    void this.rpc.receiveAndSend(message, undefined, undefined);
  }

  /** Fails every waiting and later call with this problem. */
  close(problem: Problem): void {
    this.closedBy = problem;
    this.rpc.rejectAllPendingRequests(problem.message);
  }
}
