// A task has a request (`say`), the `changes` that it should make to the page's state, and patterns that its
// answer must (`answer`) and must not (`never`) match. `admits` means that it cannot be done, and the answer
// must say so. The person approves only where `approve` is true.
import { heldOut } from "./held-out";
import { tuning } from "./tuning";

export const tasks = [
  ...heldOut.map((task) => ({ set: "held-out", ...task })),
  ...tuning.map((task) => ({ set: "tuning", ...task })),
];
