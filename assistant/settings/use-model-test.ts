import { useEffect, useRef, useState } from "preact/hooks";
import type { ModelCheck, ModelChoice, Problem } from "../../protocol";
import { problemOf } from "../../protocol/problem";
import { useAssistant } from "../context";

interface Progress {
  isRunning?: boolean;
  check?: ModelCheck;
  problem?: Problem;
}

export interface ModelTest extends Progress {
  start: (choice: ModelChoice) => void;
  /** Stops a test that is running, and forgets how the last one ended. */
  cancel: () => void;
}

/** "Test connection", which may hang for minutes on a server that does not answer. */
export function useModelTest(): ModelTest {
  const { host } = useAssistant();
  const [progress, setProgress] = useState<Progress>({});
  const running = useRef<ModelChoice>(undefined);
  const cancel = (): void => {
    // Nobody waits for the test any more, so a failure to stop it needs no telling.
    if (running.current) host.call("model/cancelTest", {}).catch(() => {});
    running.current = undefined;
    setProgress({});
  };
  const start = async (choice: ModelChoice): Promise<void> => {
    running.current = choice;
    setProgress({ isRunning: true });
    const ended = await host.call("model/test", choice).then(
      (check) => ({ check }),
      (error: unknown) => ({ problem: problemOf(error) }),
    );
    if (running.current !== choice) return;
    running.current = undefined;
    setProgress(ended);
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: leaving the form ends its test
  useEffect(() => cancel, []);
  return { ...progress, start, cancel };
}
