// Loaded into a page's own world, once the host has decided to attach to it.
import { within } from "../../../runtime/dom/time";
import { ATTACHED_INSTANCE } from "../../common/ports";
import { hasOptedOut } from "../signs";
import { Attachment } from "./attachment";
import { findRegistries } from "./find";
import type { PageRegistry } from "./interface";

// A server-rendered page shows its signs before its app has started, and its apps start one by one.
const ATTEMPTS = 5;
const ATTEMPT_MS = 400;
const MOST_INSTANCES = 8;

const attachments: Attachment[] = [];

function stop(): void {
  for (const { adapter } of attachments) adapter.stop();
}

function add(registry: PageRegistry): Attachment | undefined {
  const count = attachments.length;
  if (count >= MOST_INSTANCES) return undefined;
  const instance = count === 0 ? ATTACHED_INSTANCE : `${ATTACHED_INSTANCE}-${count + 1}`;
  const attachment = new Attachment(instance, registry, review);
  // The first is told to detach for them all.
  if (count === 0) attachment.adapter.signal.addEventListener("abort", stop);
  attachments.push(attachment);
  return attachment;
}

/** An instance keeps its name while it is there. One that was mounted anew takes the name of one that went. */
function follow(registries: PageRegistry[]): void {
  const vacant = attachments.filter(({ registry }) => !registries.includes(registry));
  for (const registry of registries) {
    const own = attachments.find((attachment) => attachment.registry === registry);
    if (!own?.isLive) (own ?? vacant.shift() ?? add(registry))?.take(registry);
  }
  for (const attachment of vacant) attachment.release();
}

/** A page can mount and unmount apps, and opt out, at any time. False means that nothing is left. */
function lookAgain(): boolean {
  if (attachments[0]?.adapter.signal.aborted || hasOptedOut()) return false;
  const found = findRegistries(attachments.map(({ registry }) => registry));
  if (typeof found === "string") return false;
  follow(found);
  return true;
}

function review(): void {
  if (!lookAgain()) stop();
}

async function awaitOthers(): Promise<void> {
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    await within(ATTEMPT_MS);
    lookAgain();
  }
}

async function start(): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const found = findRegistries([]);
    if (typeof found !== "string") {
      follow(found);
      void awaitOthers();
      return "attached";
    }
    if (attempt === ATTEMPTS) return found;
    await within(ATTEMPT_MS);
  }
}

/** The build makes this the script's value, which the worker reads. */
export const outcome = start();
