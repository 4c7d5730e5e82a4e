import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useAssistant } from "../context";
import { actionName, siteName } from "../format";
import { ManagedBadge, ManagedNotice } from "../parts/managed";
import { Alert } from "../parts/problem";
import { useShellParts } from "../shell";
import type { AssistantState } from "../state";
import { EffectBadge } from "../ui/effect-badge";
import { visible } from "../ui/values";
import { t } from "../words";
import { worded } from "../words/message";
import type { Offer } from "./offers";
import type { ActionMenuState } from "./use-action-menu";

export const MENU = "action-menu";
export const optionId = (index: number): string => `${MENU}-${index}`;

function OfferLine({ offer }: { offer: Offer }): JSX.Element {
  const { activePages } = useAssistant().tabs;
  const { id, description, capability, reason, refusal, page } = offer;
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
        {!capability && (
          <span class="note">
            {refusal
              ? `${t.policy.forbidden} ${worded(refusal.message, refusal.phrase)}`
              : t.actions.unavailable(reason)}
          </span>
        )}
      </span>
      {refusal && <ManagedBadge text={t.policy.blocked} />}
      {capability && capability.effect !== "write" && <EffectBadge effect={capability.effect} />}
    </>
  );
}

function OfferList({ menu }: { menu: ActionMenuState }): JSX.Element {
  const { elementById } = useAssistant().focus;
  const { offers, active } = menu;
  useEffect(() => {
    elementById(optionId(active))?.scrollIntoView({ block: "nearest" });
  }, [active, elementById]);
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
export function originToAsk({ tabs, settings, composer }: AssistantState): string | undefined {
  const open = tabs.activePages.value.filter((page) => !settings.whyBlocked(page));
  const skipped = open.some(settings.isAllowed) ? composer.declined.value : [];
  const unasked = open.find((page) => !settings.isAllowed(page) && !skipped.includes(page.origin));
  return settings.permissions.value && unasked?.origin;
}

export function ActionMenu({ menu }: { menu: ActionMenuState }): JSX.Element {
  const { report } = useAssistant();
  const { declined } = useAssistant().composer;
  const { activeTab, activePages } = useAssistant().tabs;
  const { whyTabBlocked, loadSettings, permissions } = useAssistant().settings;
  const app = useAssistant();
  const { SiteConsent } = useShellParts();
  const declares = activePages.value.length > 0;
  useEffect(() => {
    if (declares) loadSettings().catch(report);
  }, [declares, loadSettings, report]);
  const origin = originToAsk(app);
  if (origin && SiteConsent) {
    const decline = (): void => {
      declined.value = [...declined.value, origin];
      if (originToAsk(app) === origin) menu.close();
    };
    return (
      <div class="consent" role="status">
        <SiteConsent origin={origin} onDecline={decline} />
      </div>
    );
  }
  const blocked = whyTabBlocked(activeTab.value);
  if (blocked) return <ManagedNotice off={blocked} />;
  if (menu.problem) return <Alert problem={menu.problem} />;
  if (menu.offers.length > 0) return <OfferList menu={menu} />;
  const waiting = menu.loading || !permissions.value;
  return (
    <p class="sheet padded muted" role="status">
      {!declares ? t.undeclared.title : waiting ? t.actions.loading : t.actions.noMatch}
    </p>
  );
}
