// One app, written four ways. Each gives its own state as `window.model()`.
export const initial = () => ({
  tasks: Array.from({ length: 24 }, (_, n) => ({
    id: `t${n + 1}`,
    text: `Task number ${n + 1}`,
    done: false,
  })),
  toggles: 0,
  name: "",
  size: "s",
  speed: "slow",
  day: "",
  notes: "",
  city: "",
  found: "",
  status: "",
  confirmed: "",
  isAsking: false,
});

export const PHONE = "+1 202 555 0147";

export const save = async () => `Order ${await (await fetch("/api?ms=300")).json()} for ${PHONE}`;

let timer;
export function debounce(run) {
  clearTimeout(timer);
  timer = setTimeout(run, 200);
}

/** The tools that have no element. */
export const functionTools = (get, set) => [
  {
    id: "keep",
    desc: "Keep the first tasks, in reverse",
    params: [{ name: "count", type: "integer", min: 1 }],
    available: () => get().tasks.length > 3 || "Too few are left.",
    run({ count }) {
      set({ tasks: get().tasks.slice(0, count).reverse() });
      return { kept: count };
    },
  },
  {
    id: "finish",
    desc: "Name the order and drop a task",
    params: [{ name: "name" }, { name: "task" }],
    steps: [{ action: "name", args: { text: "{{name}}" } }, { action: "remove@{{task}}" }],
  },
  {
    id: "sign",
    desc: "Sign",
    handoff: { reason: "Only you can sign.", expect: { check: () => get().name === "X" } },
  },
  { id: "wish", desc: "Wish", run() {}, expect: { desc: "a city", check: () => get().city, timeout: 100 } },
];
