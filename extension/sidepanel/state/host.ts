import { signal } from "@preact/signals";
import type { Problem } from "../../../protocol";
import { connect, problemOf } from "../../common/client";

export const host = connect();

/** The problem shown above the composer: one that is no entry of the conversation. */
export const trouble = signal<Problem | undefined>(undefined);

export function report(error: unknown): void {
  trouble.value = problemOf(error);
}

export const isHostProblem = ({ code }: Problem): boolean => code.startsWith("host_");
