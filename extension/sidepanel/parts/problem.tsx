import type { ComponentChildren, JSX } from "preact";
import type { Problem } from "../../../protocol";
import { Icon, IconButton } from "../../ui/icon";
import { t } from "../words";

/** Sets a hint's `commands` as code. */
function Hint({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</>;
}

interface Props {
  problem: Problem;
  children?: ComponentChildren;
  onDismiss?: () => void;
}

/** A cause and its remedy. The host speaks English, so a translation keeps its words as the detail. */
export function ProblemNotice({ problem, children, onDismiss }: Props): JSX.Element {
  const known = t.problems.get(problem.code);
  return (
    <div class="notice problem tone-bad">
      <Icon name="alert" />
      <div class="grow stack tight">
        <strong>{known?.cause ?? problem.message}</strong>
        {(known || problem.hint) && (
          <p>
            <Hint text={known?.remedy ?? problem.hint ?? ""} />
          </p>
        )}
        {known && (
          <p class="note" lang="en">
            {problem.message} <Hint text={problem.hint ?? ""} />
          </p>
        )}
        {children}
      </div>
      {onDismiss && <IconButton icon="close" label={t.dismiss} onClick={onDismiss} />}
    </div>
  );
}

/** A problem that is no entry of the conversation. */
export function Alert({
  problem,
  ...rest
}: Omit<Props, "problem"> & { problem?: Problem }): JSX.Element | null {
  if (!problem) return null;
  return (
    <div role="alert">
      <ProblemNotice problem={problem} {...rest} />
    </div>
  );
}
