import { translated } from "../../../assistant/ui/language";
import { worded } from "../../../assistant/words/message";
import type { Phrase } from "../../../protocol";
import { en } from "./en";
import findings from "./findings.zh-CN.json";
import { zh } from "./zh";

export const t = translated({ en, "zh-CN": zh });

export const wordedFinding = (message: string, phrase?: Phrase): string =>
  worded(message, phrase, { "zh-CN": findings });
