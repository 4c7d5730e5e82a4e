// Much at once, for long, or with no room. Each gives a line for the report, and throws if it did not hold.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { residentMB } from "../support/program";
import { seeded } from "./rig";

/** How much the host may grow between a scenario's first measurement and its last. */
const MOST_GROWTH_MB = 8;

async function openTabs(rig, { browser, person }, count, newWindow) {
  const urls = Array.from({ length: count }, (_, n) => `${rig.origins[n % 2]}/?tab=${n}`);
  for (const url of urls) await browser.open(url, newWindow);
  return Promise.all(urls.map(person.pageAt));
}

async function complete(rig, person, { tab, origin }, count, beforeReply) {
  const task = Object.assign(rig.plan(origin, count, seeded(tab)), { beforeReply });
  const { outcome, writes, error } = await rig.run(person, tab, task);
  const entries = await rig.readBack(person, task);
  const cause = error ?? JSON.stringify(entries.slice(-4));
  assert.deepEqual([outcome, writes], ["done", count], `${task.id} ended as ${outcome}: ${cause}`);
}

export async function manyTabs(rig) {
  const seat = await rig.launch();
  const pages = await openTabs(rig, seat, 50, false);
  const sizes = [];
  for (let first = 0; first < pages.length; first += 10) {
    await Promise.all(pages.slice(first, first + 10).map((page) => complete(rig, seat.person, page, 3)));
    sizes.push(residentMB(seat.browser.hosts().at(-1)));
  }
  assert.ok(sizes.at(-1) - sizes[0] < MOST_GROWTH_MB, `The host grew: ${sizes} MB.`);
  return `the host after each ten: ${sizes.join(", ")} MB`;
}

export async function twoBrowsers(rig) {
  const seats = [await rig.launch(), await rig.launch()];
  const work = async (seat) =>
    Promise.all((await openTabs(rig, seat, 2, true)).map((page) => complete(rig, seat.person, page, 20)));
  await Promise.all(seats.map(work));
  for (const { person } of seats) assert.equal((await person.host("conversation/list")).length, 4);
  return "each lists the other's conversations";
}

/** Holds one conversation of 1,500 steps, in which the host may not grow from step `fullAt` on. */
async function converse(rig, fullAt) {
  const seat = await rig.launch();
  const [page] = await openTabs(rig, seat, 1, true);
  const [sizes, requests] = [[], []];
  await complete(rig, seat.person, page, 1500, (sent, _, request) => {
    requests.push(JSON.stringify(request).length);
    if (sent > 0 && sent % 100 === 0) sizes.push(residentMB(seat.browser.hosts().at(-1)));
  });
  const [at100, at500, whenFull] = [sizes[0], sizes[4], sizes[fullAt / 100 - 1]];
  const isFlat =
    at500 - at100 < MOST_GROWTH_MB && Math.min(...sizes.slice(-3)) - whenFull < MOST_GROWTH_MB / 4;
  assert.ok(isFlat, `The host grew: ${sizes} MB.`);
  return `the host at each hundredth step: ${sizes.join(", ")} MB; the largest request: ${Math.round(Math.max(...requests) / 1000)} KB`;
}

/** Requests grow until the default context is full. */
export const longConversation = (rig) => converse(rig, 1100);

/** A context that is full from the start, so that growing requests cannot hide a leak. */
export function narrowConversation(rig) {
  appendFileSync(join(rig.home, "config.toml"), "context_tokens = 4000\n");
  return converse(rig, 100);
}

/** Call this only in a private mount namespace. */
export const mountSmallDisk = (folder) =>
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]);

/** The rig's home must be a small disk. It fills up at another moment of each task. */
export async function fullDisk(rig) {
  const seat = await rig.launch();
  const [page] = await openTabs(rig, seat, 1, true);
  const filler = join(rig.home, "filler");
  const fill = () => assert.throws(() => writeFileSync(filler, Buffer.alloc(9 << 20)), /ENOSPC/);
  let stopped = 0;
  for (let round = 0; round < 8; round++) {
    const task = rig.plan(page.origin, 6, seeded(round));
    let filled;
    task.beforeReply = (sent) => {
      if (sent === 1) filled = new Promise((go) => setTimeout(go, round * 15)).then(fill);
    };
    const { outcome, error } = await rig.run(seat.person, page.tab, task);
    await filled;
    rmSync(filler);
    const told = error ?? JSON.stringify(await rig.readBack(seat.person, task));
    if (outcome !== "done") assert.match(told, /disk/);
    stopped += outcome !== "done";
    await rig.readBack(seat.person, task);
  }
  assert.ok(stopped > 0, "The disk never ran out.");
  await complete(rig, seat.person, page, 3);
  return `${stopped} tasks stopped and named the cause; with room again, the next was done`;
}
