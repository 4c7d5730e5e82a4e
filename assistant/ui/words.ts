import { translated } from "./language";

const en = {
  empty: "(empty)",
  optional: "optional",
  marks: { missing: "needed", guessed: "guessed" },
  choose: "Choose…",
  yes: "Yes",
  no: "No",
  asJson: "Write this value as JSON.",
  notJson: "This is not valid JSON. Check its quotes, commas and brackets.",
  onePerLine: "One on each line.",
  effects: { read: "Reads", write: "Changes", destructive: "Destructive" },
};

const zh: typeof en = {
  empty: "（空）",
  optional: "可选",
  marks: { missing: "待填写", guessed: "猜测" },
  choose: "请选择…",
  yes: "是",
  no: "否",
  asJson: "请用 JSON 填写此值。",
  notJson: "这不是有效的 JSON，请检查引号、逗号和括号。",
  onePerLine: "每行一项。",
  effects: { read: "读取", write: "修改", destructive: "高风险" },
};

export const t = translated({ en, "zh-CN": zh });
