// One replica under load: idle visitors, and then many tasks at once. The pages and the model are played by this process.
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startGateway, tokenFor } from "../../support/gateway";
import { residentMB, scratchFolder } from "../../support/program";
import { serve } from "../../support/site";
import { connectVisitor } from "../../support/visitor";
import { ORIGIN, PAGE, replyWith, responseTo } from "./stand-ins";

export const [IDLE, TASKS, STEPS] = [5000, 200, 10];
/** How long the model takes in each round, on average. The quicker it is, the more steps a second the same tasks make. */
const REPLY_MS = [4000, 2000, 1000, 0];
/** Longer than the gateway's first ping. */
const REST_MS = 30_000;

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** This process shares the cores with the gateway, so it neither iterates over a request nor parses it. */
function bodyOf(request) {
  let body = "";
  request.setEncoding("latin1").on("data", (chunk) => (body += chunk));
  return once(request, "end").then(() => body);
}

/** A step's time runs from the end of one reply of the model to its next request, and holds the page's two answers too. */
async function serveTimingModel(replyMs) {
  const [repliedAt, steps] = [new Map(), []];
  const server = await serve(async (request, response) => {
    const arrivedAt = performance.now();
    if (request.method !== "POST") return response.writeHead(404).end();
    const body = await bodyOf(request);
    const [task] = /task-\w+/.exec(body);
    if (repliedAt.has(task)) steps.push(arrivedAt - repliedAt.get(task));
    const made = body.split('"role":"tool"').length - 1;
    await sleep(replyMs());
    replyWith(response, made < STEPS && { name: "toggle", input: { record: `t${made + 1}` } });
    return repliedAt.set(task, performance.now());
  });
  return { ...server, steps };
}

async function admit(gateway, names) {
  const visitors = [];
  for (let from = 0; from < names.length; from += 50) {
    const some = names.slice(from, from + 50).map(async (name) => {
      const visitor = await connectVisitor(gateway.url, ORIGIN, tokenFor(name, 3600), (peer) =>
        peer.handle("browser/request", ({ detail }) => responseTo(detail)),
      );
      visitor.peer.notify("browser/pages", [PAGE]);
      await visitor.peer.call("task/list", {});
      return visitor;
    });
    visitors.push(...(await Promise.all(some)));
  }
  return visitors;
}

/** `env` chooses the database. */
export async function measureLoad(env = {}) {
  let replyMs;
  const [folder, model] = [scratchFolder(), await serveTimingModel(() => replyMs())];
  const settings = {
    ...env,
    PLINGSIDE_PROVIDER: "openai",
    PLINGSIDE_BASE_URL: `${model.url}/v1`,
    PLINGSIDE_MODEL: "scripted",
  };
  const gateway = await startGateway(folder.path, ["--origin", ORIGIN], settings);
  try {
    const visitors = await admit(
      gateway,
      Array.from({ length: IDLE }, (_, n) => `visitor-${n}`),
    );
    await sleep(REST_MS);
    assert.ok(visitors.every(({ socket }) => socket.readyState === socket.OPEN));
    const idleMB = residentMB(gateway.child.pid);

    async function runTasks(round, wait) {
      replyMs = wait;
      model.steps.length = 0;
      const started = performance.now();
      const tasks = visitors
        .slice(0, TASKS)
        .map(({ peer }, n) =>
          peer.call("task/run", { conversation: round, tabs: [1], text: `task-${round}${n}` }),
        );
      for (const { outcome, writes } of await Promise.all(tasks))
        assert.deepEqual([outcome, writes], ["done", STEPS]);
      const stepsASecond = (1000 * model.steps.length) / (performance.now() - started);
      return { median: percentile(model.steps, 0.5), p99: percentile(model.steps, 0.99), stepsASecond };
    }
    const rounds = [];
    for (const ms of REPLY_MS)
      rounds.push({ ms, ...(await runTasks(`r${ms}x`, () => ms * (0.5 + Math.random()))) });
    const busyMB = residentMB(gateway.child.pid);
    for (const visitor of visitors) visitor.close();
    return { idleMB, busyMB, rounds };
  } finally {
    await Promise.all([gateway.close(), model.close()]);
    folder.close();
  }
}
