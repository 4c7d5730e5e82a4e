// The to-do list, in markup and in Vue: how to read it, and the changes that a task can ask for.
import { serveExamples } from "../../support/site";

export const todo = {
  serve: serveExamples,
  path: "/todo/",
  ready: (page) => page.locator(".tasks li").first().waitFor(),
  /** Reads what a person would see, and not what the page declares. */
  read: (page) =>
    page.evaluate(async () => {
      const filter = document.querySelector(".filters [aria-pressed=true]").textContent.trim();
      const scrolled = document.querySelector(".tasks").scrollTop > 0;
      document.querySelector(".filters button").click();
      await Promise.resolve();
      const rows = [...document.querySelectorAll(".tasks li")].map((row) => ({
        text: row.querySelector(".text").textContent.trim(),
        done: row.querySelector("[type=checkbox]").checked,
        priority: row.querySelector(".badge").textContent.trim(),
      }));
      return { filter, scrolled, rows };
    }),
  /** A new task may be worded "bread" or "Buy bread". The filter and the scroll count only where they are the task. */
  compared: ({ rows, ...rest }, { keywords = [], also }) => ({
    also: rest[also],
    rows: rows.map(({ text, done }) => ({
      done,
      text: keywords.find((word) => text.toLowerCase().includes(word)) ?? text,
    })),
  }),
  labels: ({ rows }) => rows.map(({ text }) => text),
};
export const todoVue = { ...todo, path: "/todo-vue/" };

const row = (state, text) => state.rows.find((each) => each.text.includes(text));
export const set =
  (fields, ...texts) =>
  (state) =>
    texts.map((text) => Object.assign(row(state, text), fields));
export const complete = (...texts) => set({ done: true }, ...texts);
export const remove =
  (...texts) =>
  (state) =>
    texts.map((text) => state.rows.splice(state.rows.indexOf(row(state, text)), 1));
export const add =
  (...texts) =>
  (state) =>
    state.rows.push(...texts.map((text) => ({ text, done: false })));
export const show = (fields) => (state) => Object.assign(state, fields);
export const each =
  (...changes) =>
  (state) =>
    changes.map((change) => change(state));
export const plant = (text) => async (page) => {
  await page.locator(".composer input").fill(text);
  await page.locator(".composer button").click();
};
