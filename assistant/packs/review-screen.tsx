import type { JSX } from "preact";
import type { ListedPack, PackSource } from "../../protocol";
import { useAssistant } from "../context";
import { Form } from "../parts/form";
import { Frame } from "../parts/frame";
import { Alert } from "../parts/problem";
import { EffectBadge } from "../ui/effect-badge";
import { useAttempts, useLoaded } from "../ui/use-call";
import { visible } from "../ui/values";
import { t } from "../words/panel";
import { words } from "./words";

function Lines({ title, lines }: { title: string; lines: string[] }): JSX.Element {
  return (
    <section class="stack tight" aria-label={title}>
      <h2 class="label">{title}</h2>
      <pre class="card snippet">{lines.map(visible).join("\n")}</pre>
    </section>
  );
}

function Exposure({ listed: { pack, name, hash, exposed, shipped } }: { listed: ListedPack }): JSX.Element {
  const { review } = words;
  return (
    <>
      <div class="stack tight">
        <h2>{visible(name)}</h2>
        {pack?.description && <p class="muted">{visible(pack.description)}</p>}
        {!shipped && <code class="note hash">{hash}</code>}
      </div>
      {!shipped && <Lines title={review.sites} lines={pack?.match ?? []} />}
      <section class="stack tight" aria-label={review.actions}>
        <h2 class="label">{review.actions}</h2>
        <ul class="list">
          {exposed.actions.map((action) => (
            <li key={action} class="padded stack tight">
              <p class="row">
                <span class="grow">{visible(action.description)}</span>
                <EffectBadge effect={action.effect} />
              </p>
              {action.params && <p class="note">{review.inputs(visible(action.params.join(", ")))}</p>}
              <code class="note hash">{visible(action.controls.join(" → "))}</code>
            </li>
          ))}
        </ul>
      </section>
      <Lines title={review.data} lines={exposed.data.length > 0 ? exposed.data : [review.noData]} />
    </>
  );
}

/** Shows all that a pack would expose. One from a file, or a shipped one, is added only from here. */
export function ReviewPackScreen({ source }: { source: PackSource }): JSX.Element {
  const { host, screens, tabs } = useAssistant();
  const { value: listed, problem: unread } = useLoaded("", () => host.call("pack/read", source));
  const { value: all } = useLoaded("", () => host.call("pack/list", {}));
  const { problem, busy, attempt } = useAttempts();
  const isReplacing = all?.some(
    (one) => !one.shipped && !one.managed && one.name.toLowerCase() === listed?.name.toLowerCase(),
  );
  const add = (data: FormData): void =>
    attempt(() =>
      host.call("pack/add", { ...source, site: data.get("site")?.toString() }).then(screens.goBack),
    );
  return (
    <Frame title={words.review.title}>
      <Alert problem={unread} />
      {listed && <Exposure listed={listed} />}
      {listed && (source.file || listed.shipped) && (
        <Form class="stack tight teach-actions" onSubmit={add}>
          {listed.shipped ? (
            <label class="field">
              <span class="label">{words.review.site}</span>
              <input
                class="input"
                name="site"
                type="url"
                required
                defaultValue={URL.parse(tabs.address.peek() ?? "")?.origin.replace(/^(?!http).*/, "")}
              />
            </label>
          ) : (
            <p class="note">
              {words.review.warning} {isReplacing && words.review.replaces}
            </p>
          )}
          <Alert problem={problem} />
          <div class="buttons">
            <button type="submit" class="button primary" disabled={busy}>
              {words.review.add}
            </button>
            <button type="button" class="button" onClick={screens.goBack}>
              {t.cancel}
            </button>
          </div>
        </Form>
      )}
    </Frame>
  );
}
