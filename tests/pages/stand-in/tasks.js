// What the three apps share: 40 tasks, and how a row is declared.
import { sensitive } from "./instance.js";

export const tasks = () =>
  Array.from({ length: 40 }, (_, index) => ({ id: `t${index + 1}`, text: `Task ${index + 1}`, done: false }));

export const fieldsOf = ({ id, text, done }) => ({
  text,
  done,
  owner: sensitive(`${id}@owners.example`, "token"),
});

export const toggleOf = ({ id, text }) => ({ id: `toggle@${id}`, description: `Complete or reopen ${text}` });

export const removeOf = ({ id, text }) => ({
  id: `remove@${id}`,
  description: `Delete ${text}`,
  kind: "danger",
});

export const isLocked = ({ id }) => id === "t2" || id === "t3";
