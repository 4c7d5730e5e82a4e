import type { Problem, ProblemCode } from "./types.gen";

/** An error that names its cause and its remedy. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return known("internal", error instanceof Error ? error.message : String(error));
}

/** Makes a problem whose code the other side branches on. */
export const known = (code: ProblemCode, message: string, hint?: string): Problem => ({
  code,
  message,
  hint,
});

export const hasCode = (problem: Problem | undefined, ...codes: ProblemCode[]): boolean =>
  codes.some((code) => code === problem?.code);

/** A lost host is told to the listeners and to each call that was under way. Whichever comes last, it reads the same. */
export const HOST_STOPPED = known(
  "host_exited",
  "The Plingside host stopped.",
  "Reconnect to start it again. If it keeps stopping, run `plingside doctor`.",
);

export const PAGE_GONE = known(
  "page_gone",
  "The page went away before it answered.",
  "Look at the page to see what happened.",
);

/** It also says that the page never got the request. */
export const NO_PAGE = known("no_page", "That page is no longer open.", "Open it again.");
