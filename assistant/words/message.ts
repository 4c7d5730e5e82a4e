import type { Phrase } from "../../protocol";
import { spell } from "../../protocol/phrase";
import { type Language, language } from "../ui/language";
import browserEn from "./messages/browser.en.json";
import hostEn from "./messages/host.en.json";

type Catalog = Record<string, string>;

// English has words only for the messages that were written for a model or a terminal.
export const catalogs: Record<Language, Catalog[]> = { en: [hostEn, browserEn], "zh-CN": [] };

/** Words a message of the host, the extension or the runtime. One that no catalog has, such as a page's own, stays as it is. */
export function worded(message = "", phrase?: Phrase, more: Partial<Record<Language, Catalog>> = {}): string {
  const own = [more[language.value] ?? {}, ...catalogs[language.value]];
  return spell(
    phrase ?? { code: message },
    (code) => own.find((one) => Object.hasOwn(one, code))?.[code] ?? code,
  );
}
