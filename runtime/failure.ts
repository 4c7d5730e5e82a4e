/** A business failure: the request was understood, and the action did not succeed. */
export class Refusal extends Error {
  code: string;
  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** A protocol failure: nothing ran. */
export class BadRequest extends Refusal {}

export const NEEDS_APPROVAL = "The action needs the person's approval.";

/** The message of whatever a page threw. */
export function causeOf(thrown: unknown): string {
  try {
    return String((thrown as Error | undefined)?.message ?? thrown);
  } catch {
    return "an error with no message";
  }
}
