import "./main.css";
import { AllCommunityModule, createGrid } from "ag-grid-community";
import { createPling } from "plingside";

const app = document.querySelector("#app");
app.innerHTML = `<h1>Plants</h1><input placeholder="Filter"><p role="status"></p><p role="alert"></p><div id="grid"></div>`;
const [filter, status, alert] = app.querySelectorAll("input, p");
const pling = createPling({ app: "plants" });

async function send(plant, verb, words) {
  status.textContent = alert.textContent = "";
  try {
    const response = await fetch(`api/plants/${plant.id}/${verb}`, { method: "POST" });
    const body =
      response.status === 204 ? await (await fetch(`api/plants/${plant.id}`)).json() : await response.json();
    if (!response.ok || body.error) throw new Error(body.error);
    grid.applyTransaction({ update: [body] });
    status.textContent = `${plant.name} ${words}.`;
  } catch (error) {
    alert.textContent = error.message;
  }
}

// The grid makes and drops its cells as it scrolls, so each declares itself.
class Actions {
  init({ data }) {
    this.cell = document.createElement("div");
    const button = this.cell.appendChild(document.createElement("button"));
    button.textContent = "Reorder";
    button.onclick = () => send(data, "reorder", "is reordered");
    this.undos = [
      pling.record(this.cell, { data, label: data.name }),
      pling.tool(button, { id: "reorder", desc: "Reorder a plant from the grower" }),
    ];
  }
  getGui() {
    return this.cell;
  }
  refresh() {
    return false;
  }
  destroy() {
    for (const undo of this.undos) undo();
  }
}

const grid = createGrid(
  app.querySelector("#grid"),
  {
    columnDefs: [
      ...["name", "price", "stock", "house", "status"].map((field) => ({ field })),
      { headerName: "Actions", cellRenderer: Actions, pinned: "right" },
    ],
    getRowId: ({ data }) => data.id,
    rowData: (await (await fetch("api/plants?size=1000")).json()).rows,
  },
  { modules: [AllCommunityModule] },
);

filter.oninput = () => grid.setGridOption("quickFilterText", filter.value);
pling.tool(filter, { id: "filter", desc: "Filter the plants that the grid shows", kind: "read" });

pling.collection({
  id: "plants",
  label: "Plants",
  fields: ["price", "stock", "house", "status"],
  rowLabel: ({ name }) => name,
  rows() {
    const rows = [];
    grid.forEachNode(({ data }) => rows.push(data));
    return rows;
  },
  reveal({ id }) {
    const node = grid.getRowNode(id);
    if (!node.displayed) {
      filter.value = "";
      filter.oninput();
    }
    grid.ensureNodeVisible(node, "middle");
  },
  actions: [
    {
      id: "release",
      desc: "Release a plant for sale",
      available: ({ status }) => status === "growing" || "It is already on sale.",
      run: (_, plant) => send(plant, "release", "is on sale"),
    },
  ],
});
