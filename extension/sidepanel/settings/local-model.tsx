import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { LocalModel, Problem, Progress, Provider, Status } from "../../../protocol";
import { problemOf } from "../../common/client";
import { useLoaded } from "../../ui/use-call";
import { formatBytes } from "../format";
import { Alert } from "../parts/problem";
import { host } from "../state/host";
import { t } from "../words";

// A download goes on while the person looks at other screens.
const fetching = signal<{ engine: string; progress?: Progress } | undefined>(undefined);
const failure = signal<Problem | undefined>(undefined);

host.on("local/progress", (progress) => {
  if (fetching.value) fetching.value = { ...fetching.value, progress };
});

async function start(engine: string, onSaved: (saved: Status) => void): Promise<void> {
  failure.value = undefined;
  fetching.value = { engine };
  try {
    onSaved(await host.call("local/start", { engine }));
  } catch (error) {
    // The person's own Cancel has already cleared it, and is no failure.
    if (fetching.value) failure.value = problemOf(error);
  }
  fetching.value = undefined;
}

function cancel(): void {
  fetching.value = undefined;
  host.call("local/cancel", {}).catch((error: unknown) => {
    failure.value = problemOf(error);
  });
}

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
          onClick={(event) => event.detail < 2 && (mine ? cancel() : start(offer.engine, onSaved))}
        >
          {mine ? t.cancel : t.local.start}
        </button>
      </div>
    </div>
  );
}

export function LocalModels(props: Props): JSX.Element {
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
