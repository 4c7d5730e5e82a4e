// Loaded into the own world of a page that has a pack, where it can see the page's requests.
import { type AppliedPack, readDetail } from "../../../protocol";
import { PACK_INSTANCE } from "../../../protocol/constants.gen";
import { PACKS_EVENT } from "../../common/ports";
import { hasOptedOut, hasSigns } from "../signs";
import { PackInstance } from "./instance";

const LOADED = Symbol.for("plingside.packs");

function start(): void {
  const instances = new Map<string, PackInstance>();
  let hasOwnSurface = false;
  /** A page that declares its own actions has chosen what agents may do. */
  const isWelcome = () => !hasOwnSurface && !Object.hasOwn(window, "pling") && !hasSigns() && !hasOptedOut();
  const reviewAll = () => {
    for (const instance of instances.values()) instance.review();
  };

  document.addEventListener("pling:announce", (event) => {
    if (String(readDetail(event)?.instance).startsWith(PACK_INSTANCE)) return;
    hasOwnSurface = true;
    reviewAll();
  });
  document.addEventListener(PACKS_EVENT, (event) => {
    event.preventDefault();
    const packs: AppliedPack[] = JSON.parse((event as CustomEvent<string>).detail);
    const wanted = new Map(packs.map((pack) => [JSON.stringify(pack), pack]));
    for (const [key, instance] of instances) if (!wanted.has(key) && instances.delete(key)) instance.stop();
    for (const [key, pack] of wanted)
      if (!instances.has(key)) instances.set(key, new PackInstance(pack, isWelcome));
    reviewAll();
  });
  document.addEventListener("DOMContentLoaded", reviewAll);
  document.dispatchEvent(new CustomEvent("pling:discover", { detail: "{}" }));
}

if (!(LOADED in window)) {
  Object.defineProperty(window, LOADED, { value: true });
  start();
}
