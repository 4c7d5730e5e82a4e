import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { SmallButton } from "../sidepanel/parts/items";
import { valueText, visible } from "../ui/values";
import { differences } from "./differences";
import { type Moment, moment } from "./state/page";

const MOST_LISTED = 300;

const pinned = signal<(Moment & { at: Date }) | undefined>(undefined);

function pin(): void {
  pinned.value = moment.value && { ...moment.value, at: new Date() };
}

const cell = (value: unknown, tone: string): JSX.Element =>
  value === undefined ? (
    <td class="muted">absent</td>
  ) : (
    <td class={`changed tone-${tone}`}>{valueText(value)}</td>
  );

export function CompareView(): JSX.Element {
  const found = pinned.value && moment.value ? differences(pinned.value, moment.value) : [];
  const listed = found.length > MOST_LISTED ? `, of which the first ${MOST_LISTED} are listed` : "";
  return (
    <div class="sheet-of stack">
      <div class="buttons">
        <p class="muted grow" role="status">
          {pinned.value
            ? `Pinned at ${pinned.value.at.toLocaleTimeString()}. Differences since: ${found.length}${listed}.`
            : "Pin what the agent sees, use the page, and see here what changed."}
        </p>
        <SmallButton onClick={pin}>{pinned.value ? "Pin again" : "Pin snapshot"}</SmallButton>
      </div>
      <table hidden={found.length === 0} class="differences">
        <thead>
          <tr>
            <th>What</th>
            <th>Pinned</th>
            <th>Now</th>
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
