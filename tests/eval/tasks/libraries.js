// Each flow of the apps of `make truth` as a request in plain words, and a question. They are split by app.
import { APPS } from "../../truth/scenarios";
import { libraryApp, write } from "../apps/library";

/** Never tune on the other apps: once one has guided a change, add it here. */
const TUNING = ["antd", "element", "grid"];

const QUESTIONS = {
  antd: { say: "How much is the invoice of Elm Dental?", answer: /\b600\b/, about: ["Elm Dental"] },
  element: { say: "What does the hacksaw cost?", answer: /\b40\b/, about: ["Hacksaw"] },
  mui: { say: "Which role does Dev Anand have?", answer: /viewer/i, about: ["Dev Anand"] },
  radix: { say: "In which region is ember?", answer: /\bfra/i, about: ["ember"] },
  forms: { say: "When does the leave of Ed Varga begin?", answer: /2027-02-01|\bFeb/, about: ["Ed Varga"] },
  grid: { say: "In which house is the silver sage?", answer: /south/i, about: ["Silver sage"] },
  virtual: { say: "Which branch lent out Tangled Orchard?", answer: /mobile/i, about: ["Tangled Orchard"] },
};

export const libraries = APPS.flatMap((truthApp) => {
  const { name, flows } = truthApp;
  const shared = { app: libraryApp(truthApp), site: name, group: "Apps", approve: true };
  const tasks = [
    ...flows.map((flow) => ({ say: flow.request, changes: write(flow.write) })),
    QUESTIONS[name],
  ];
  return tasks.map((task) => ({ set: TUNING.includes(name) ? "tuning" : "held-out", ...shared, ...task }));
});
