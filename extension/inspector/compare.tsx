import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { SmallButton } from "../../assistant/parts/items";
import { language } from "../../assistant/ui/language";
import { valueText, visible } from "../../assistant/ui/values";
import { differences } from "./differences";
import { type Moment, moment } from "./state/page";
import { t } from "./words";

const MOST_LISTED = 300;

const pinned = signal<(Moment & { at: Date }) | undefined>(undefined);

function pin(): void {
  pinned.value = moment.value && { ...moment.value, at: new Date() };
}

const cell = (value: unknown, tone: string): JSX.Element =>
  value === undefined ? (
    <td class="muted">{t.absent}</td>
  ) : (
    <td class={`changed tone-${tone}`}>{valueText(value)}</td>
  );

export function CompareView(): JSX.Element {
  const found = pinned.value && moment.value ? differences(pinned.value, moment.value) : [];
  return (
    <div class="sheet-of stack">
      <div class="buttons">
        <p class="muted grow" role="status">
          {pinned.value
            ? t.pinnedAt(pinned.value.at.toLocaleTimeString(language.value), found.length, MOST_LISTED)
            : t.pinHelp}
        </p>
        <SmallButton onClick={pin}>{pinned.value ? t.pinAgain : t.pin}</SmallButton>
      </div>
      <table hidden={found.length === 0} class="differences">
        <thead>
          <tr>
            <th>{t.what}</th>
            <th>{t.pinned}</th>
            <th>{t.now}</th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MOST_LISTED).map(({ subject, from, to }) => (
            <tr key={subject}>
              <td class="name">{visible(subject)}</td>
              {cell(from, "bad")}
              {cell(to, "good")}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
