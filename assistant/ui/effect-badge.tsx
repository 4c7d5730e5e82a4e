import type { JSX } from "preact";
import type { Effect } from "../../protocol";
import { t } from "../words";

export function EffectBadge({ effect }: { effect: Effect }): JSX.Element {
  return (
    <span class={`badge ${effect === "destructive" ? "tone-bad" : ""}`}>{t.values.effects[effect]}</span>
  );
}
