// The shared words, and those of the screens that only the side panel has. A page's visitor fetches none of the latter.
import { translated } from "../ui/language";
import { en } from "./en";
import { panelEn } from "./panel-en";
import { panelZh } from "./panel-zh";
import { zh } from "./zh";

function joined(shared: typeof en, own: typeof panelEn): typeof en & typeof panelEn {
  const groups = Object.entries(own).map(([name, group]) => [
    name,
    { ...Reflect.get(shared, name), ...group },
  ]);
  return { ...shared, ...Object.fromEntries(groups) };
}

export const t = translated({ en: joined(en, panelEn), "zh-CN": joined(zh, panelZh) });
