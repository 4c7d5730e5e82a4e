// Reads the administrator's policy for the host, which alone obeys it.
import type { ManagedPolicy } from "../../protocol";

/** A browser was seen to hold its policy back for five seconds after loading the extension. */
const EARLY_MS = 10_000;

/** When the extension was loaded. The worker may have been stopped and started since. */
async function loadedAt(): Promise<number> {
  const { loadedAt = Date.now() } = await chrome.storage.session.get<{ loadedAt?: number }>("loadedAt");
  await chrome.storage.session.set({ loadedAt });
  return loadedAt;
}

/** Any other failure gives the host no answer, and so nothing runs. */
function noneInFirefox(error: Error): ManagedPolicy["values"] {
  if (/manifest not found/i.test(error.message)) return {};
  throw error;
}

/** Tells of every change. Gives the way to tell a new host. */
export function followManagedPolicy(tell: (policy: ManagedPolicy) => void): () => void {
  const settlesAt = loadedAt().then((at) => at + EARLY_MS);
  let reading = Promise.resolve();

  async function read(): Promise<void> {
    const early = Date.now() < (await settlesAt);
    const values = await chrome.storage.managed.get<ManagedPolicy["values"]>().catch(noneInFirefox);
    const { installType } = await chrome.management.getSelf();
    tell({ extension: chrome.runtime.id, values, early, forced: installType === "admin" });
  }
  // One at a time, so that an older reading never arrives last.
  const send = (): void => {
    reading = reading.then(read).catch(console.error);
  };

  chrome.storage.onChanged.addListener((_changes, area) => area === "managed" && send());
  void settlesAt.then((at) => at > Date.now() && setTimeout(send, at - Date.now() + 50));
  return send;
}
