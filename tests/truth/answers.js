// The ways in which the backend answers a scenario's first write. Any later write is answered with "ok".
const SHORT_MS = 700;
/** Longer than the 3 s that the runtime waits. */
const LONG_MS = 4500;

/**
 * `says` is put in the app's own dialect: "success", "terse" (its other form of success), "failure", or "stray"
 * (a failure in a second shape, which the app's client may overlook). "proxy" is a gateway's page, and "nothing"
 * cuts the connection. `isPrompt` marks the writes that have no excuse for not being shown as done.
 */
export const ANSWERS = {
  ok: { applied: true, says: "success", isPrompt: true },
  "ok-terse": { applied: true, says: "terse", isPrompt: true },
  "ok-delayed": { applied: true, says: "success", isPrompt: true, delay: SHORT_MS },
  403: { applied: false, says: "failure", status: 403, message: "You may not do that." },
  "422-delayed": { applied: false, says: "failure", status: 422, message: "That is taken.", delay: SHORT_MS },
  500: { applied: false, says: "failure", status: 500, message: "Something went wrong." },
  "502-applied": { applied: true, says: "proxy", status: 502 },
  "200-failure": { applied: false, says: "failure", status: 200, message: "The period is closed." },
  "200-stray": { applied: false, says: "stray", status: 200, message: "The quota is used up." },
  "slow-applied": { applied: true, says: "success", delay: LONG_MS },
  "slow-409": { applied: false, says: "failure", status: 409, message: "It has changed.", delay: LONG_MS },
  "lost-applied": { applied: true, says: "nothing" },
  lost: { applied: false, says: "nothing" },
};
