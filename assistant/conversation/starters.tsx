import type { JSX } from "preact";
import { startersOf } from "../actions/offers";
import { useDescribed } from "../actions/use-described";
import { useAssistant } from "../context";
import { Icon } from "../ui/icon";
import { visible } from "../ui/values";
import { t } from "../words";

/** A starter only fills the composer: the page wrote it, so the person reads it before it is sent. */
export function Starters(): JSX.Element | null {
  const { focusComposer } = useAssistant().focus;
  const { draft } = useAssistant().composer;
  const starters = startersOf(useDescribed(true).value ?? []).map(visible);
  if (starters.length === 0) return null;
  const fill = (text: string): void => {
    draft.value = draft.value.trim() && !starters.includes(draft.value) ? `${draft.value} ${text}` : text;
    focusComposer();
  };
  return (
    <section class="stack tight" aria-labelledby="starters">
      <h3 id="starters" class="note">
        {t.welcome.starters}
      </h3>
      {starters.map((text) => (
        <button key={text} type="button" class="starter" onClick={() => fill(text)}>
          <span class="grow">{text}</span>
          <Icon name="next" />
        </button>
      ))}
    </section>
  );
}
