import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { siteName } from "../sidepanel/format";
import { Icon, type IconName } from "../ui/icon";
import { visible } from "../ui/values";
import { chosenPage, moment, pageKey, tabPages } from "./state/page";
import { canPoint, overlay, picking } from "./state/pointing";

function Toggle({ icon, label, on }: { icon: IconName; label: string; on: Signal<boolean> }): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={canPoint.value ? label : `${label}: this needs a page with the feature "inspect"`}
      aria-pressed={on.value}
      disabled={!canPoint.value || !moment.value}
      onClick={() => {
        on.value = !on.value;
      }}
    >
      <Icon name={icon} />
    </button>
  );
}

function PageChoice(): JSX.Element {
  return (
    <select
      class="input compact"
      aria-label="Runtime"
      value={pageKey.value}
      onChange={(event) => {
        chosenPage.value = event.currentTarget.value;
      }}
    >
      {tabPages.value.map(({ key, top, origin, announcement }) => (
        <option key={key} value={key}>
          {visible([top ? "Page" : "Frame", announcement.app, siteName(origin)].filter(Boolean).join(" · "))}
        </option>
      ))}
    </select>
  );
}

export function Toolbar<Name extends string>({
  views,
  view,
}: {
  views: readonly Name[];
  view: Signal<Name>;
}): JSX.Element {
  return (
    <header class="toolbar">
      <h1 class="unseen">Plingside inspector</h1>
      <Toggle icon="pick" label="Pick an element" on={picking} />
      <Toggle icon="layers" label="Draw regions and actions" on={overlay} />
      <nav class="views grow" aria-label="Views">
        {views.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === view.value}
            onClick={() => {
              view.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      {tabPages.value.length > 1 && <PageChoice />}
    </header>
  );
}
