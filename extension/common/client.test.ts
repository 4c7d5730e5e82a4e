import { afterEach, expect, test, vi } from "vitest";
import { HOST_STOPPED, problemOf } from "../../protocol/problem";
import { connect } from "./client";

afterEach(() => vi.unstubAllGlobals());

test("a call that the worker's end cuts off fails with the words of a stopped host", async () => {
  const onDisconnect = { addListener: vi.fn() };
  const port = { postMessage() {}, onMessage: { addListener() {} }, onDisconnect };
  vi.stubGlobal("chrome", { runtime: { connect: () => port } });
  const call = connect().call("host/status", {});
  onDisconnect.addListener.mock.calls[0][0]();
  expect(await call.catch(problemOf)).toEqual(HOST_STOPPED);
});
