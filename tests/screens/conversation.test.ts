import { expect, test } from "vitest";
import { button, expectAccessible, reads } from "../panel/support";
import { entries, press } from "../support/world";
import { pageIn, SHOP, screensForFile, summary } from "./support";

const open = screensForFile();

const refund = { origin: SHOP, capability: "refund", description: "Refund an order", effect: "write" };

const unreachable = {
  kind: "problem",
  problem: {
    code: "model_unreachable",
    message: "Cannot reach the model server at https://llm.example/v1: timeout.",
    hint: "Check the address in the model settings, and your network or proxy.",
    phrase: {
      code: "Cannot reach the model server at {0}: {1}.",
      values: [{ text: "https://llm.example/v1" }, { text: "{0}" }],
    },
  },
};

test("a model's failure offers to try again or, once something was changed, to go on", async () => {
  const { panel, send, show, called } = await open();
  await send("Refund it");
  await show(unreachable, summary("failed"));
  await press(panel, "Try again");
  await entries(panel, "request").nth(1).waitFor();
  await show({ kind: "step", step: { ...refund, status: "done" } }, unreachable, summary("failed"));
  await button(panel, "Go on").waitFor();
  expect(await button(panel, "Try again").count()).toBe(0);
  await press(panel, "Go on");
  await expect
    .poll(() => called("task/run").map(({ text }) => text))
    .toEqual(["Refund it", "Refund it", expect.stringContaining("Do not repeat")]);
});

test("with two tabs of one site, approvals, cards, citations and the picker say which", async () => {
  const { panel, send, show, called } = await open({ pages: [pageIn(7), pageIn(8)] });
  await send("Refund both");
  const citations = [7, 8].map((tab) => ({
    page: `document${tab}`,
    id: "o1",
    label: "Order 1041",
    citedAs: `page${tab}:o1`,
  }));
  await show(
    { kind: "step", step: { ...refund, status: "done", tab: 7 } },
    { kind: "answer", text: "See [page7:o1] and [page8:o1].", citations },
    { kind: "question", question: { ...refund, kind: "approval", reasons: ["policy"], tab: 8 } },
  );
  await reads(entries(panel, "step"), "Tab 1");
  await reads(entries(panel, "question"), "Your organisation wants every change approved.");
  await entries(panel, "question").getByRole("button", { name: "Tab 2 · Orders" }).click();
  await button(panel, "Order 1041 · Tab 2").click();
  expect([called("showTab"), called("page/highlight").at(-1)]).toEqual([
    [8, 8],
    { page: "document8", record: "o1" },
  ]);
  await button(panel, /^Tabs:/).click();
  await panel.getByRole("checkbox", { name: "Tab 2 · Orders shop.example/orders" }).waitFor();
  await expectAccessible(panel);
});

test("a task that waits is marked in History, and after the assistant opens again", async () => {
  const { panel, send, show, called, answers, reopen } = await open();
  await send("Refund it");
  const [{ conversation }] = called("task/run");
  answers["task/list"] = [{ conversation, caller: "agent", waiting: true }];
  answers["conversation/list"] = [
    { id: conversation, title: "Refund it", updatedAt: 1 },
    { id: "old", title: "Hello", updatedAt: 1 },
  ];
  await show({ kind: "question", question: { ...refund, kind: "approval" } });
  await press(panel, "New conversation");
  await panel.getByText("A task in another conversation is waiting for you.").waitFor();
  await reopen();
  await panel.getByText("A task in another conversation is waiting for you.").waitFor();
  await press(panel, "History");
  await reads(panel.getByRole("listitem").first(), "Waiting for you");
  expect(await panel.getByRole("listitem").last().innerText()).not.toContain("Waiting");
});

test("when the host dies in a task, one box gives one advice", async () => {
  const { panel, send, show, answers, emit } = await open();
  await send("Refund it");
  await show({ kind: "step", step: { ...refund, status: "running" } });
  const problem = {
    code: "interrupted",
    message: "The host stopped before this task ended.",
    hint: "Check the page.",
  };
  const stored = [{ kind: "request", text: "Refund it" }, { kind: "problem", problem }, summary("failed")];
  answers["conversation/get"] = { entries: stored.map((entry, index) => ({ ...entry, seq: index + 1 })) };
  await emit("lost");
  await entries(panel, "problem").waitFor();
  expect(await panel.locator(".problem").count()).toBe(1);
});

test("cards speak to the person, and End here is no failure", async () => {
  const { panel, send, show } = await open();
  await send("Refund them all");
  await show(
    {
      kind: "step",
      step: { ...refund, status: "refused", message: "The person did not approve this, so it was not done." },
    },
    { kind: "step", step: { ...refund, status: "failed", message: "constructor" } },
    { kind: "question", question: { kind: "continue", origin: "", steps: 25, answer: "no" } },
    { kind: "problem", problem: { code: "step_budget", message: "The task was ended after 25 steps." } },
    summary("stopped"),
  );
  await reads(
    panel.getByRole("log"),
    /You did not approve this.*constructor.*Ended here: 25 steps\s+Stopped/s,
  );
});

test("the host's messages are worded in Chinese, with their values as they are", async () => {
  const { panel, send, show } = await open({ language: "zh-CN" });
  await send("退款");
  const lost = {
    code: "{0}, so it may or may not have taken effect.",
    values: [{ code: "The server's answer was lost" }],
  };
  await show(
    { kind: "step", step: { ...refund, status: "unknown", message: "English", phrase: lost } },
    unreachable,
    summary("failed"),
  );
  await reads(entries(panel, "step"), "服务器的响应已丢失，因此无法确定此操作是否已生效。");
  await reads(
    entries(panel, "problem"),
    /^无法连接位于 https:\/\/llm.example\/v1 的模型服务：\{0\}。\s+请检查模型设置中的地址[^a-z]+$/,
  );
});
