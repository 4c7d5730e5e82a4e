import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PACK_INSTANCE } from "../../protocol/constants.gen";
import { AttachCard } from "../attaching/card";
import { useAssistant } from "../context";
import { Starters } from "../conversation/starters";
import { ManagedNotice } from "../parts/managed";
import { Alert } from "../parts/problem";
import { visible } from "../ui/values";
import { t } from "../words/panel";
import { SiteConsent } from "./site-consent";

function Suggestions({ origin }: { origin: string }): JSX.Element {
  const { activePages } = useAssistant().tabs;
  const { isAllowed } = useAssistant().settings;
  const [asking, setAsking] = useState(false);
  if (activePages.value.some(isAllowed)) return <Starters />;
  return (
    <div class="stack">
      <div class="buttons">
        <button type="button" class="button" aria-expanded={asking} onClick={() => setAsking(!asking)}>
          {t.welcome.suggest}
        </button>
      </div>
      {asking && <SiteConsent origin={origin} onDecline={() => setAsking(false)} />}
    </div>
  );
}

function NoModel(): JSX.Element {
  const { openScreen } = useAssistant().screens;
  return (
    <div class="card stack tight">
      <h3>{t.noModel.title}</h3>
      <p class="muted">{t.noModel.text}</p>
      <div class="buttons">
        <button type="button" class="button primary" onClick={() => openScreen({ name: "model" })}>
          {t.noModel.setUp}
        </button>
      </div>
    </div>
  );
}

/** The ways to give a page the actions that it lacks. */
function Teaching({ hasPack }: { hasPack: boolean }): JSX.Element {
  const { openScreen } = useAssistant().screens;
  const { whyOff } = useAssistant().settings;
  return (
    <div class="buttons">
      {!whyOff("allowUserPacks") && (
        <button
          type="button"
          class={`button ${hasPack ? "small" : "primary"}`}
          onClick={() => openScreen({ name: "teach" })}
        >
          {hasPack ? t.packs.teachMore : t.packs.teach}
        </button>
      )}
      <button
        type="button"
        class={`button ${hasPack ? "small" : ""}`}
        onClick={() => openScreen({ name: "packs" })}
      >
        {t.packs.title}
      </button>
    </div>
  );
}

export function Welcome(): JSX.Element {
  const { platform } = useAssistant();
  const { activeSighting, activePages, activeTab } = useAssistant().tabs;
  const { managed, status, whyTabBlocked, whyBlocked } = useAssistant().settings;
  const blocked = whyTabBlocked(activeTab.value);
  const page = activePages.value.find((one) => blocked || !whyBlocked(one));
  const sighting = page ? undefined : activeSighting.value;
  const words = blocked ? t.policy.blockedSite : page ? t.welcome : sighting ? t.attaching : t.undeclared;
  const known = page && !blocked ? status.value : undefined;
  const hasPack = !!page?.announcement.instance?.startsWith(PACK_INSTANCE);
  return (
    <div class="welcome" data-declares={!!page}>
      <div class="stack tight">
        <img src={platform.logo} width={36} height={36} alt="" />
        <h2>{words.title}</h2>
        <p class="muted">
          {hasPack && !blocked ? t.packs.inUse(visible(page?.announcement.app ?? "")) : words.text}
        </p>
      </div>
      {sighting && <AttachCard key={sighting.origin} sighting={sighting} />}
      <ManagedNotice off={blocked} />
      <Alert problem={known?.problem} />
      {page &&
        known &&
        !managed.value?.stopped &&
        (known.model ? <Suggestions key={page.origin} origin={page.origin} /> : <NoModel />)}
      {!blocked && (hasPack || (!page && !sighting)) && <Teaching hasPack={hasPack} />}
    </div>
  );
}
