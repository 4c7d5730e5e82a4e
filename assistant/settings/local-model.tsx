import type { JSX } from "preact";
import type { LocalModel, Progress, Provider, Status } from "../../protocol";
import { useAssistant } from "../context";
import { formatBytes } from "../format";
import { usePanel } from "../panel/state";
import { Alert } from "../parts/problem";
import { onSingleClick } from "../ui/keys";
import { useLoaded } from "../ui/use-call";
import { t } from "../words/panel";

function ProgressBar({ progress }: { progress?: Progress }): JSX.Element {
  const { stage = "downloading", completed = 0, total = 0 } = progress ?? {};
  const measured = stage === "downloading" && total > 0;
  return (
    <div class="stack tight">
      <progress
        key={measured}
        aria-label={t.local.stages[stage]}
        {...(measured && { value: completed, max: total })}
      />
      <p class="note row">
        <span class="grow" role="status">
          {t.local.stages[stage]}
        </span>
        {measured && t.local.amount(formatBytes(completed), formatBytes(total))}
      </p>
    </div>
  );
}

interface Props {
  providers: Provider[];
  onSaved: (saved: Status) => void;
}

function Offer({ offer, providers, onSaved }: Props & { offer: LocalModel }): JSX.Element {
  const { fetching, start, cancel } = usePanel().localModel;
  const engine = providers.find(({ id }) => id === offer.engine)?.name ?? offer.engine;
  const mine = fetching.value?.engine === offer.engine;
  return (
    <div class="card stack tight">
      <strong>{offer.name}</strong>
      <p class="note">{t.local.offer(engine, offer.bytes > 0 ? formatBytes(offer.bytes) : undefined)}</p>
      {mine && <ProgressBar progress={fetching.value?.progress} />}
      <div class="buttons">
        <button
          type="button"
          class={mine ? "button" : "button primary"}
          disabled={!mine && !!fetching.value}
          onClick={onSingleClick(() => (mine ? cancel() : start(offer.engine, onSaved)))}
        >
          {mine ? t.cancel : t.local.start}
        </button>
      </div>
    </div>
  );
}

export function LocalModels(props: Props): JSX.Element {
  const { host } = useAssistant();
  const { failure } = usePanel().localModel;
  const { value: offers, problem } = useLoaded("", () => host.call("local/offer", {}));
  return (
    <section class="stack tight" aria-labelledby="local">
      <h2 id="local" class="heading">
        {t.local.title}
      </h2>
      {offers?.length === 0 && <p class="note">{t.local.none}</p>}
      {offers?.map((offer) => (
        <Offer key={offer.engine} offer={offer} {...props} />
      ))}
      <Alert problem={failure.value ?? problem} />
    </section>
  );
}
