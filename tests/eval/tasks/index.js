// A task has a request (`say`), the `changes` that it should make to the page's state, and patterns that its
// answer must (`answer`) and must not (`never`) match. A question names the rows that it is `about`, or its `count`.
// `facts` gives any of those from the page's state. `admits` means that it cannot be done, and the answer must say so.
// The person approves only where `approve` is true.
import { bookingTasks } from "./booking";
import { conditions } from "./conditions";
import { libraries } from "./libraries";
import { orderTasks } from "./orders";
import { todoTasks } from "./todo";

const examples = [...todoTasks, ...orderTasks, ...bookingTasks];

export const tasks = [
  ...examples.map((task) => ({ set: "examples", site: task.app.path, ...task })),
  ...libraries,
  ...conditions,
];
