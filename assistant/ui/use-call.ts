import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../protocol";
import { problemOf } from "../../protocol/problem";

export interface Attempts {
  busy: boolean;
  problem?: Problem;
  /** Does the work unless some is under way, and keeps its failure. */
  attempt: (work: () => Promise<unknown>) => void;
}

export function useAttempts(): Attempts {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const attempt = (work: () => Promise<unknown>): void => {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, problem: problemOf(error) }),
    );
  };
  return { ...state, attempt };
}

export interface Loaded<Value> {
  /** The last value stays while the next is loading. */
  value?: Value;
  problem?: Problem;
  loading: boolean;
  reload: () => void;
}

/** Loads a value, and again whenever `key` changes. An answer to an older key is dropped. */
export function useLoaded<Value>(key: string, load: () => Promise<Value>, delayMs = 0): Loaded<Value> {
  const [round, setRound] = useState(0);
  const wanted = `${round} ${key}`;
  const [state, setState] = useState<{ of?: string; value?: Value; problem?: Problem }>({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for all that `load` uses
  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      const next = await load().then(
        (value) => ({ value }),
        (error: unknown) => ({ problem: problemOf(error) }),
      );
      if (current) setState({ of: wanted, ...next });
    }, delayMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [wanted]);
  const { value, problem } = state;
  return { value, problem, loading: state.of !== wanted, reload: () => setRound((last) => last + 1) };
}
