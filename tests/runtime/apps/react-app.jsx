import {
  PlingProvider,
  sensitive,
  useAgentState,
  useAgentTool,
  useRecord,
  useScope,
  useTool,
} from "plingside/react";
import { StrictMode, useEffect, useRef, useState } from "react";
import { debounce, functionTools, initial, PHONE, save } from "./shared.js";

const useSetter = (id) => useTool({ id, desc: `Set the ${id}` });

function Task({ task, state, set }) {
  const toggle = () =>
    set({
      tasks: state.tasks.map((other) => (other === task ? { ...task, done: !task.done } : other)),
      toggles: state.toggles + 1,
    });
  const remove = () => set({ tasks: state.tasks.filter((other) => other !== task) });
  const removeRef = useTool({ id: "remove", desc: "Delete a task", kind: "danger" });
  return (
    <li ref={useRecord(task)}>
      <input
        type="checkbox"
        checked={task.done}
        onChange={toggle}
        ref={useTool({ id: `toggle@${task.id}`, desc: "Complete a task" })}
      />
      <span>{task.text}</span>
      <button type="button" ref={useTool(`Star ${task.text}`)}>
        Star
      </button>
      <button type="button" disabled={task.id === "t2"} onClick={remove} ref={removeRef}>
        Delete
      </button>
    </li>
  );
}

const City = ({ ref, ...props }) => (
  <div ref={ref}>
    City <input {...props} />
  </div>
);

function Confirm({ id, set }) {
  return (
    <div ref={useScope(id)}>
      <button
        type="button"
        onClick={() => set({ confirmed: id, isAsking: false })}
        ref={useTool("Confirm it")}
      >
        Confirm
      </button>
    </div>
  );
}

function Modal({ children }) {
  const dialog = useRef();
  useEffect(() => dialog.current.showModal(), []);
  return <dialog ref={dialog}>{children}</dialog>;
}

const FunctionTool = ({ tool }) => useAgentTool(tool);

function Page() {
  const [state, setState] = useState(initial);
  const [query, setQuery] = useState("");
  const set = (changes) => setState((old) => ({ ...old, ...changes }));
  const bound = (key) => ({ value: state[key], onChange: ({ target }) => set({ [key]: target.value }) });
  useEffect(() => {
    window.model = () => state;
  });
  // The usual React debounce: in an effect, and not in the handler.
  useEffect(() => debounce(() => setState((old) => ({ ...old, found: query }))), [query]);
  useAgentState("found", state.found);
  useAgentState("phone", sensitive(PHONE, "masked"));
  return (
    <>
      <ul ref={useScope("task_list")}>
        {state.tasks.map((task) => (
          <Task key={task.id} task={task} state={state} set={set} />
        ))}
      </ul>
      <input id="name" {...bound("name")} ref={useSetter("name")} />
      <select {...bound("size")} ref={useSetter("size")}>
        <option value="s">Small</option>
        <option value="l">Large</option>
      </select>
      <fieldset ref={useSetter("speed")}>
        {["slow", "fast"].map((speed) => (
          <label key={speed}>
            <input type="radio" {...bound("speed")} value={speed} checked={state.speed === speed} />
            {speed}
          </label>
        ))}
      </fieldset>
      <input type="date" {...bound("day")} ref={useSetter("day")} />
      <div
        contentEditable
        onInput={({ target }) => set({ notes: target.textContent })}
        ref={useSetter("notes")}
      />
      <City {...bound("city")} ref={useSetter("city")} />
      <input
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        ref={useTool({ id: "search", desc: "Search", kind: "read" })}
      />
      <button
        type="button"
        onClick={async () => set({ status: await save() })}
        ref={useTool("Save the form")}
      >
        Save
      </button>
      <p role="status">{state.status}</p>
      <Confirm id="page" set={set} />
      <button
        type="button"
        onClick={() => set({ isAsking: true })}
        ref={useTool({ id: "ask", desc: "Ask", confirm: true })}
      >
        Ask
      </button>
      {state.isAsking && (
        <Modal>
          <Confirm id="dialog" set={set} />
        </Modal>
      )}
      {functionTools(() => state, set).map((tool) => (
        <FunctionTool key={tool.id} tool={tool} />
      ))}
    </>
  );
}

export const app = (
  <StrictMode>
    <PlingProvider>
      <Page />
    </PlingProvider>
  </StrictMode>
);
