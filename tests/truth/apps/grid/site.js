// A nursery's plants, on ag-grid in plain JavaScript. The grid holds all 600 and renders a dozen.
import { sets, writes } from "../../model";
import { shell } from "../../replies";
import { restApi } from "../../rest";
import { seedMany } from "../../table";

const WORDS = [
  "Alpine Autumn Blue Bog Climbing Coastal Creeping Desert Dwarf Fringed Giant Golden Hairy Marsh Meadow Mountain Purple Rock Scarlet Silver Spotted Sweet Weeping White Winter",
  "aster birch clover daisy elder fern gentian heather iris juniper laurel lily maple mint nettle orchid poppy rose sage sedge thistle thyme violet willow",
];

export const grid = {
  name: "grid",
  entry: "main.js",
  rows: seedMany("pl", WORDS, 600, (n) => ({
    price: `€${(2 + ((n * 37) % 600) / 10).toFixed(2)}`,
    stock: (n * 53) % 200,
    house: ["north", "south", "east"][n % 3],
    status: n % 4 ? "growing" : "ready",
  })),
  actions: { release: { status: "ready" } },
  route: restApi(shell("grid", "Plants"), {
    success: (data) => data,
    failure: (error) => ({ ok: false, error }),
    stray: (error) => ({ error }),
  }),
  flows: [
    {
      name: "row action",
      request: "Release the weeping birch for sale",
      calls: [writes("release", { record: "pl530" })],
      write: { verb: "release", row: "pl530" },
    },
    {
      name: "revealed",
      request: "Reorder the scarlet poppy",
      calls: [writes("reorder", { record: "pl449" })],
      write: { verb: "reorder", row: "pl449" },
    },
    {
      name: "filtered out",
      request: "Filter the plants by fern, and then reorder the marsh iris",
      calls: [sets("filter", { text: "fern" }), writes("reorder", { record: "pl321" })],
      write: { verb: "reorder", row: "pl321" },
    },
  ],
};
