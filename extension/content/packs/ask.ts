// Runs in the documents of a site that has a pack, and again when the packs change.
import { ASK_FOR_PACKS } from "../../common/ports";
import { world } from "../world";

function ask(): void {
  if (chrome.runtime?.id) void chrome.runtime.sendMessage({ [ASK_FOR_PACKS]: location.href });
}

if (!world.plingsideAsksForPacks?.()) {
  const { runtime } = chrome;
  world.plingsideAsksForPacks = () => Boolean(runtime.id);
  (globalThis as { navigation?: EventTarget }).navigation?.addEventListener("currententrychange", ask);
  addEventListener("pageshow", ({ persisted }) => persisted && ask());
}
ask();
