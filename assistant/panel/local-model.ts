import { signal } from "@preact/signals";
import type { Problem, Progress, Status } from "../../protocol";
import { problemOf } from "../../protocol/problem";
import type { AssistantState } from "../state";

/** The download of a local model, which goes on while the person looks at other screens. */
export class LocalModel {
  readonly fetching = signal<{ engine: string; progress?: Progress } | undefined>(undefined);
  readonly failure = signal<Problem | undefined>(undefined);

  constructor(private readonly app: AssistantState) {
    app.keep(
      app.host.on("local/progress", (progress) => {
        if (this.fetching.value) this.fetching.value = { ...this.fetching.value, progress };
      }),
    );
  }

  readonly start = async (engine: string, onSaved: (saved: Status) => void): Promise<void> => {
    this.failure.value = undefined;
    this.fetching.value = { engine };
    try {
      onSaved(await this.app.host.call("local/start", { engine }));
    } catch (error) {
      // The person's own Cancel has already cleared it, and is no failure.
      if (this.fetching.value) this.failure.value = problemOf(error);
    }
    this.fetching.value = undefined;
  };

  readonly cancel = (): void => {
    this.fetching.value = undefined;
    this.app.host.call("local/cancel", {}).catch((error: unknown) => {
      this.failure.value = problemOf(error);
    });
  };
}
