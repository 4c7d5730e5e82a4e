import { expect, test, vi } from "vitest";
import { ProblemError } from "../../protocol/problem";
import { Peer } from "./peer";

const GONE = { code: "page_gone", message: "It went away." };

function pair(otherwise?) {
  const sent = [];
  const carry = (to: () => Peer) => (message: object) => {
    sent.push(message);
    to().receive(JSON.parse(JSON.stringify(message)));
  };
  const caller = new Peer(carry(() => callee));
  const callee = new Peer(
    carry(() => caller),
    otherwise,
  );
  return { caller, callee, sent };
}

test("gives each call its own answer, in whatever order they come", async () => {
  const { caller, callee } = pair();
  let answer = (_: unknown) => {};
  callee.handle("task/list", () => new Promise((resolve) => (answer = resolve)));
  callee.handle("task/stop", () => {});
  const first = caller.call("task/list", {});
  expect(await caller.call("task/stop", { conversation: "c" })).toBeNull();
  answer(["late"]);
  expect(await first).toEqual(["late"]);
});

test("carries a handler's problem to the caller, and refuses an unknown method", async () => {
  const { caller, callee, sent } = pair();
  callee.handle("task/list", () => Promise.reject(new ProblemError(GONE)));
  await expect(caller.call("task/list", {})).rejects.toMatchObject({ problem: GONE });
  await expect(caller.call("host/status", {})).rejects.toThrow("Method not found");
  expect(sent.at(-1)).toMatchObject({ jsonrpc: "2.0", id: 2, error: { code: -32601 } });
});

test("answers no notification, and ignores what is no message", async () => {
  const otherwise = vi.fn();
  const { caller, callee, sent } = pair(otherwise);
  for (const stray of [null, "text", { id: 7, result: 1 }]) callee.receive(stray);
  caller.notify("browser/pages", []);
  expect(await caller.call("task/list", {})).toEqual({});
  expect(otherwise.mock.calls.map(([method]) => method)).toEqual(["browser/pages", "task/list"]);
  expect(sent).toHaveLength(3);
});

test("fails the waiting and the later calls once it is closed, and sends nothing more", async () => {
  const send = vi.fn();
  const peer = new Peer(send);
  const waiting = peer.call("task/list", {});
  peer.close(GONE);
  peer.notify("browser/pages", []);
  await expect(waiting).rejects.toMatchObject({ problem: GONE });
  await expect(peer.call("task/list", {})).rejects.toMatchObject({ problem: GONE });
  expect(send).toHaveBeenCalledOnce();
});

test("fails a call that cannot be sent", async () => {
  const peer = new Peer(() => {
    throw new Error("The port is closed.");
  });
  peer.notify("browser/pages", []);
  await expect(peer.call("task/list", {})).rejects.toThrow("The port is closed.");
});
