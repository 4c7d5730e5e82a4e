import { type ComponentChildren, createContext, type FunctionComponent, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Problem } from "../../protocol";
import { hasCode } from "../../protocol/problem";
import { Icon, IconButton } from "../ui/icon";
import { t } from "../words";
import { worded } from "../words/message";

/** The way on from a damaged database, where that is the person's own. */
export const DamageRemedy = createContext<FunctionComponent | undefined>(undefined);

/** Sets a hint's `commands` as code. */
function Hint({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</>;
}

interface Props {
  problem: Problem;
  children?: ComponentChildren;
  onDismiss?: () => void;
  tone?: "bad" | "plain";
}

/** A cause and its remedy. */
export function ProblemNotice({ problem, children, onDismiss, tone = "bad" }: Props): JSX.Element {
  const StartAfresh = useContext(DamageRemedy);
  return (
    <div class={`notice problem tone-${tone}`}>
      <Icon name={tone === "bad" ? "alert" : "info"} />
      <div class="grow stack tight">
        <strong>{worded(problem.message, problem.phrase)}</strong>
        {problem.hint && (
          <p>
            <Hint
              text={problem.until ? t.site.until(problem.until) : worded(problem.hint, problem.hintPhrase)}
            />
          </p>
        )}
        {hasCode(problem, "store_damaged") && StartAfresh && <StartAfresh />}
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
