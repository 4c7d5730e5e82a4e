import type { JSX } from "preact";
import type { Problem } from "../../../protocol";
import { focusComposer } from "../focus";
import { SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { reconnect } from "../state/conversation";
import { isHostProblem, report, trouble } from "../state/host";
import { openScreen } from "../state/screen";
import { t } from "../words";

export function ModelRemedy({ problem: { code } }: { problem: Problem }): JSX.Element | null {
  if (!/^(no_model$|model_|key_)/.test(code)) return null;
  return (
    <div class="buttons">
      <SmallButton onClick={() => openScreen({ name: "model" })}>
        {code === "no_model" ? t.noModel.setUp : t.model.settings}
      </SmallButton>
    </div>
  );
}

/** The problem above the composer, with a button for its remedy where the panel has one. */
export function Trouble(): JSX.Element | null {
  const problem = trouble.value;
  if (!problem) return null;
  const dismiss = (): void => {
    trouble.value = undefined;
    focusComposer();
  };
  const retry = (): void => {
    focusComposer();
    reconnect().catch(report);
  };
  return (
    <Alert problem={problem} onDismiss={dismiss}>
      <ModelRemedy problem={problem} />
      {isHostProblem(problem) && (
        <div class="buttons">
          <SmallButton onClick={retry}>{t.reconnect}</SmallButton>
        </div>
      )}
    </Alert>
  );
}
