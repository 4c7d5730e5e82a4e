import type { JSX } from "preact";
import { Icon } from "../../ui/icon";
import { activePages } from "../state/tabs";
import { t } from "../words";

export function Welcome(): JSX.Element {
  const words = activePages.value.length > 0 ? t.welcome : t.undeclared;
  return (
    <div class="welcome">
      <Icon name="page" />
      <h2>{words.title}</h2>
      <p class="muted">{words.text}</p>
    </div>
  );
}
