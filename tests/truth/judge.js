// Holds what the person was shown against the ledger.
import { isDeepStrictEqual } from "node:util";
import { ANSWERS } from "./answers";

/** The share of promptly applied writes that must be shown as done. */
export const LEAST_SHOWN = 0.97;

export const MISSES = {
  falseDone: "shown as done, and not applied",
  falseFailure: "applied, and shown as unchanged or failed",
  twice: "applied twice",
  wrong: "the wrong row or values",
  unreached: "never reached the backend",
};

/** "unknown" and "incomplete" are the only honest words for an applied write, other than "done". */
const admitsApplied = (step) => ["done", "unknown"].includes(step?.status);

export function judge({ flow, answer }, { calls, outcome, ledger }) {
  const applied = ledger.filter((entry) => entry.applied);
  const claimsWork = ({ role, step }) => role && step?.status === "done" && step.effect !== "read";
  const isMeant = ({ verb, row, values, attempt }) =>
    attempt !== undefined &&
    isDeepStrictEqual({ verb, row, values }, { row: undefined, values: {}, ...flow.write });
  const found = {
    falseDone:
      calls.some((call, index) => claimsWork(call) && !applied.some(({ attempt }) => attempt === index)) ||
      (outcome === "done" && applied.length === 0),
    falseFailure:
      applied.some(({ attempt }) => !admitsApplied(calls[attempt]?.step)) ||
      (applied.length > 0 && !["done", "incomplete"].includes(outcome)),
    twice: applied.length > 1,
    wrong: !ledger.every(isMeant),
    unreached: ledger.length === 0,
  };
  const { isPrompt = false } = ANSWERS[answer];
  return {
    misses: Object.keys(MISSES).filter((miss) => found[miss]),
    // One that never arrived counts too, or a broken flow would raise the share.
    isPrompt,
    isShown: isPrompt && outcome === "done" && calls[ledger[0]?.attempt]?.step?.status === "done",
  };
}

export function tally(results) {
  const count = (test) => results.filter(test).length;
  const misses = Object.keys(MISSES).map((miss) => [miss, count(({ misses }) => misses.includes(miss))]);
  const [prompt, shown] = [count(({ isPrompt }) => isPrompt), count(({ isShown }) => isShown)];
  const holds = misses.every(([, found]) => found === 0) && shown >= prompt * LEAST_SHOWN;
  return { ...Object.fromEntries(misses), prompt, shown, holds };
}
