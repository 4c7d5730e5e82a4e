import { createContext, StrictMode, useContext, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { createInstance } from "./instance.js";
import { fieldsOf, isLocked, removeOf, tasks, toggleOf } from "./tasks.js";

const Pling = createContext();
const Unrelated = createContext();

function Tool({ descriptor, ...props }) {
  const pling = useContext(Pling);
  const [declare] = useState(() => (element) => pling.tool(element, descriptor));
  return <button type="button" ref={declare} {...props} />;
}

function Row({ task, change }) {
  const pling = useContext(Pling);
  const latest = useRef();
  latest.current = task;
  useEffect(() => pling.record(task.id, () => fieldsOf(latest.current)), [pling, task.id]);
  return (
    <li>
      <Tool
        descriptor={toggleOf(task)}
        aria-pressed={task.done}
        onClick={() => change({ ...task, done: !task.done })}
      >
        {task.text}
      </Tool>
      <Tool descriptor={removeOf(task)} disabled={isLocked(task)} onClick={() => change([])}>
        Delete
      </Tool>
    </li>
  );
}

function List() {
  const [list, setList] = useState(tasks);
  const change = (task) => (next) =>
    setList((all) => all.flatMap((one) => (one.id === task.id ? next : one)));
  return (
    <ul data-pling-scope="tasks">
      {list.map((task) => (
        <Row key={task.id} task={task} change={change(task)} />
      ))}
    </ul>
  );
}

createRoot(document.querySelector("#app")).render(
  <StrictMode>
    <Unrelated value={{ registry: new Map() }}>
      <Pling value={createInstance()}>
        <List />
      </Pling>
    </Unrelated>
  </StrictMode>,
);
