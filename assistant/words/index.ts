import { translated } from "../ui/language";
import { en } from "./en";
import { zh } from "./zh";

export const t = translated({ en, "zh-CN": zh });
