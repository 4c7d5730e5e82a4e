// It runs in the own world of a page that Plingside may use, and tells what each action sends, opens and asks.
import type { Activity } from "../../../protocol";
import { ACTING, type Acting, type Witness } from "../../../runtime/watch/witness";
import { announcers, keepAnnouncers } from "./announcers";
import { tapDetours } from "./detours";
import { watchForeignInvokes } from "./foreign";
import { isAnyAsking, layerChange, openLayers } from "./layers";
import { linger } from "./linger";
import { type Mark, markedMessages, newlyMarked, offers } from "./marks";
import { watchPrompts } from "./prompts";
import { Requests, UNREAD } from "./requests";
import { Restlessness } from "./restless";
import { tapRequests } from "./taps";
import { watchWindows } from "./windows";

const RETIRE = "plingside:retire-witness";

function witness(acting: Acting): Witness {
  const { signal, isForeign } = acting;
  const isOwn = () => isForeign || acting.isOwn();
  keepAnnouncers(signal);
  const requests = new Requests(acting);
  const [prompts, elsewhere, layers] = [
    watchPrompts(signal, isOwn, () => requests.hasBeenAnswered),
    watchWindows(signal, isOwn),
    openLayers(),
  ];
  let marks: Mark[] | undefined = isForeign ? markedMessages() : undefined;
  const offered = offers();
  let scrolled: true | undefined;
  addEventListener("scroll", () => (scrolled = true), { signal, capture: true });

  const restlessness = new Restlessness(acting, () => !requests.hasWritten);
  const writing = new Promise<void>((resolve) => {
    requests.onWrite = () => {
      // Only a server's answer can be contradicted by these, so most actions are spared the search.
      marks ??= markedMessages();
      resolve();
    };
  });

  function activity(): Activity {
    const { tab, hasPosted } = elsewhere();
    const { writes = [], reads } = requests.activity();
    const dialog = layerChange(layers);
    if (hasPosted) writes.push({ state: "lost" });
    if (writes.length === 0 && offers().some((button) => !offered.includes(button))) writes.push(UNREAD);
    return {
      writes: writes.length > 0 ? writes : undefined,
      reads,
      tab,
      dialog,
      asks: (dialog === "opened" && isAnyAsking(layers)) || undefined,
      scrolled,
      prompts: prompts.list,
      marked: marks && newlyMarked(marks),
      ...restlessness.activity(),
    };
  }

  return {
    activity,
    get heldMs() {
      return prompts.heldMs;
    },
    async linger(action) {
      if (!requests.hasWritten) await linger(action, { activity, writing, restlessness });
    },
  };
}

export function installWitness(): void {
  // A worker that has been restarted installs it again, and a page may have the in-page assistant's too.
  dispatchEvent(new Event(RETIRE));
  const retired = new AbortController();
  const { signal } = retired;
  addEventListener(RETIRE, () => retired.abort(), { signal });
  const followDetours = tapDetours(signal);
  const attend = (event: Event): void => {
    const acting = (event as CustomEvent<Acting>).detail;
    followDetours(acting);
    acting.witness = witness(acting);
  };
  document.addEventListener(ACTING, attend, { signal });
  tapRequests(signal);
  // The one search of the whole page is best made now, while the model thinks.
  announcers();
  watchForeignInvokes(signal);
}
