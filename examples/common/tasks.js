const TEXTS = [
  "Buy milk",
  "Book the dentist",
  "Renew the car insurance",
  "Pay the electricity bill",
  "Return the library books",
  "Plan the weekend trip",
  "Back up the laptop",
  "Call the plumber",
  "Send the March invoice",
  "Clean the garage",
  "Order printer ink",
  "Review the rental contract",
  "Pick up the parcel",
  "Fix the bike light",
  "Cancel the gym trial",
  "File the tax return",
  "Defrost the freezer",
  "Update the family calendar",
  "Replace the smoke alarm",
  "Print the train tickets",
  "Sort the recycling",
  "Wrap the birthday present",
  "Descale the kettle",
  "Water the plants",
];
const PRIORITIES = ["medium", "high", "low"];

const MOST_ROWS = 24_000;

/** 24 tasks, or as many as `?rows=` asks for. */
export function sampleTasks() {
  const asked = Number.parseInt(new URLSearchParams(location.search).get("rows"), 10);
  return Array.from({ length: asked >= 0 ? Math.min(asked, MOST_ROWS) : TEXTS.length }, (_, index) => ({
    id: `t${index + 1}`,
    text: TEXTS[index] ?? `Archive the folder number ${index + 1}`,
    done: index % 6 === 2,
    priority: PRIORITIES[index % 3 === 2 ? 2 : index % 2],
  }));
}
