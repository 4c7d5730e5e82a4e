import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { EffectBadge } from "../../ui/effect-badge";
import { visible } from "../../ui/values";
import { actionName, siteName } from "../format";
import { Alert } from "../parts/problem";
import { report } from "../state/host";
import { isAllowed, loadSettings, permissions } from "../state/settings";
import { activePages } from "../state/tabs";
import { t } from "../words";
import type { Offer } from "./offers";
import { SiteConsent } from "./site-consent";
import type { ActionMenuState } from "./use-action-menu";

export const MENU = "action-menu";
export const optionId = (index: number): string => `${MENU}-${index}`;

/** Origins that got "Not now". They are asked about again only when the tab has no allowed one. */
const declined = signal<string[]>([]);

function OfferLine({ offer }: { offer: Offer }): JSX.Element {
  const { id, description, capability, reason, page } = offer;
  const facts = [
    capability?.record && t.actions.rows(capability.record.total),
    activePages.value.length > 1 && (page.announcement.app ?? ""),
    activePages.value.length > 1 && siteName(page.origin),
  ];
  return (
    <>
      <span class="grow">
        <span class="offer-name">{actionName({ description, capability: id })}</span>{" "}
        <span class="note">
          <code>{visible(id)}</code>
          {facts.map((fact) => fact && ` · ${fact}`)}
        </span>{" "}
        {!capability && <span class="note">{t.actions.unavailable(reason)}</span>}
      </span>
      {capability && capability.effect !== "write" && <EffectBadge effect={capability.effect} />}
    </>
  );
}

function OfferList({ menu }: { menu: ActionMenuState }): JSX.Element {
  const { offers, active } = menu;
  useEffect(() => {
    document.getElementById(optionId(active))?.scrollIntoView({ block: "nearest" });
  }, [active]);
  return (
    <div id={MENU} class="sheet offers" role="listbox" aria-label={t.actions.title}>
      {offers.map((offer, index) => (
        <button
          key={`${offer.page.key} ${offer.id}`}
          id={optionId(index)}
          type="button"
          role="option"
          tabIndex={index === active ? 0 : -1}
          aria-selected={index === active}
          aria-disabled={!offer.capability}
          onClick={() => menu.choose(offer)}
        >
          <OfferLine offer={offer} />
        </button>
      ))}
    </div>
  );
}

/** The origin that the menu must ask about before it lists anything. */
export function originToAsk(): string | undefined {
  const origins = activePages.value.map(({ origin }) => origin);
  const skipped = origins.some(isAllowed) ? declined.value : [];
  return permissions.value && origins.find((origin) => !isAllowed(origin) && !skipped.includes(origin));
}

export function ActionMenu({ menu }: { menu: ActionMenuState }): JSX.Element {
  const declares = activePages.value.length > 0;
  useEffect(() => {
    if (declares) loadSettings().catch(report);
  }, [declares]);
  const origin = originToAsk();
  if (origin) {
    const decline = (): void => {
      declined.value = [...declined.value, origin];
      if (originToAsk() === origin) menu.close();
    };
    return (
      <div class="consent" role="status">
        <SiteConsent origin={origin} onDecline={decline} />
      </div>
    );
  }
  if (menu.problem) return <Alert problem={menu.problem} />;
  if (menu.offers.length > 0) return <OfferList menu={menu} />;
  const waiting = menu.loading || !permissions.value;
  return (
    <p class="sheet padded muted" role="status">
      {!declares ? t.undeclared.title : waiting ? t.actions.loading : t.actions.noMatch}
    </p>
  );
}
