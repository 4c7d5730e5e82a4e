// A task has a request (`say`), the `changes` that it should make to the page's state, and patterns that its
// answer must (`answer`) and must not (`never`) match. The person approves only where `approve` is true.
import { todoTasks } from "./todo";

export const tasks = [...todoTasks];
