// Loaded into the document that an action has led to.
import { readLanding } from "./landing";

/** The build makes this the script's value, which the worker reads. */
export const outcome = readLanding();
