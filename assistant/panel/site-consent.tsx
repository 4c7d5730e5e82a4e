import type { JSX } from "preact";
import { useAssistant } from "../context";
import { SiteFacts } from "../conversation/question-card";
import { Icon } from "../ui/icon";
import { onSingleClick } from "../ui/keys";
import { t } from "../words/panel";

/** Asks for a site outside a task: before listing its actions or its suggestions. */
export function SiteConsent({ origin, onDecline }: { origin: string; onDecline: () => void }): JSX.Element {
  const { report } = useAssistant();
  const { focusComposer } = useAssistant().focus;
  const { allowSite } = useAssistant().settings;
  const { title, yes, no } = t.question.kinds.site;
  const allow = (): void => {
    focusComposer();
    allowSite(origin).catch(report);
  };
  const decline = (): void => {
    focusComposer();
    onDecline();
  };
  return (
    <fieldset class="question card tone-accent" aria-label={title}>
      <h2 class="row">
        <Icon name="globe" />
        {title}
      </h2>
      <SiteFacts origin={origin} />
      <div class="buttons">
        <button type="button" class="button primary" onClick={onSingleClick(allow)}>
          {yes}
        </button>
        <button type="button" class="button" onClick={decline}>
          {no}
        </button>
      </div>
    </fieldset>
  );
}
