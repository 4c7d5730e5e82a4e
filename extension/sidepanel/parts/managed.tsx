import type { JSX } from "preact";
import type { Problem } from "../../../protocol";
import { Icon } from "../../ui/icon";
import { t } from "../words";

export function ManagedBadge(): JSX.Element {
  return (
    <span class="badge">
      <Icon name="lock" /> {t.policy.badge}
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
        <p class="note" lang="en">
          {off.message}
        </p>
      </div>
    </div>
  );
}
