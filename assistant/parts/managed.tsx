import type { JSX } from "preact";
import type { Problem } from "../../protocol";
import { Icon } from "../ui/icon";
import { t } from "../words";
import { worded } from "../words/message";

export function ManagedBadge({ text = t.policy.badge }: { text?: string }): JSX.Element {
  return (
    <span class="badge">
      <Icon name="lock" /> {text}
    </span>
  );
}

/** Says which rule has switched something off. */
export function ManagedNotice({ off }: { off?: Problem }): JSX.Element | null {
  if (!off) return null;
  return (
    <div class="notice" data-managed>
      <Icon name="lock" />
      <div class="grow">
        <strong>{t.policy.title}</strong>
        <p class="note">{worded(off.message, off.phrase)}</p>
      </div>
    </div>
  );
}
