import type { Problem } from "../../protocol";

/** An error that names its cause and its remedy. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return { code: "internal", message: error instanceof Error ? error.message : String(error) };
}
