// What the React galleries share. The app's own state is `window.model`.
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { PlingProvider, useTool } from "../../../runtime/adapters/react.ts";

export const useWorked = (id, more) => useTool({ id, desc: `Work ${id}`, ...more });

/** Gives the state, and a function that gives the setter of one key. */
export function useModel(initial) {
  const [model, setModel] = useState(initial);
  window.model = model;
  return [model, (key) => (value) => setModel((old) => ({ ...old, [key]: value }))];
}

/** Declares a tool on an element around a control, and a state that reads it. */
export const Around = ({ id, children, ...rest }) => (
  <div
    data-pling-tool={id}
    data-pling-desc={`Work ${id}`}
    data-pling-state={id}
    style={{ width: 260 }}
    {...rest}
  >
    {children}
  </div>
);

export function show(Gallery) {
  createRoot(document.getElementById("app")).render(
    <PlingProvider markup>
      <Gallery />
    </PlingProvider>,
  );
}
