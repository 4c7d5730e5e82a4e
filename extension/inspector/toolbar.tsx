import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { siteName } from "../../assistant/format";
import { Icon, type IconName } from "../../assistant/ui/icon";
import { visible } from "../../assistant/ui/values";
import { chosenPage, moment, pageKey, tabPages } from "./state/page";
import { canPoint, overlay, picking } from "./state/pointing";
import { t } from "./words";

function Toggle({ icon, label, on }: { icon: IconName; label: string; on: Signal<boolean> }): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={canPoint.value ? label : t.needsInspect(label)}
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
      aria-label={t.runtime}
      value={pageKey.value}
      onChange={(event) => {
        chosenPage.value = event.currentTarget.value;
      }}
    >
      {tabPages.value.map(({ key, top, origin, announcement }) => (
        <option key={key} value={key}>
          {visible([top ? t.page : t.frame, announcement.app, siteName(origin)].filter(Boolean).join(" · "))}
        </option>
      ))}
    </select>
  );
}

export function Toolbar<Name extends keyof typeof t.views>({
  views,
  view,
}: {
  views: readonly Name[];
  view: Signal<Name>;
}): JSX.Element {
  return (
    <header class="toolbar">
      <h1 class="unseen">{t.title}</h1>
      <Toggle icon="pick" label={t.pick} on={picking} />
      <Toggle icon="layers" label={t.draw} on={overlay} />
      <nav class="views grow" aria-label={t.viewsLabel}>
        {views.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === view.value}
            onClick={() => {
              view.value = name;
            }}
          >
            {t.views[name]}
          </button>
        ))}
      </nav>
      {tabPages.value.length > 1 && <PageChoice />}
    </header>
  );
}
