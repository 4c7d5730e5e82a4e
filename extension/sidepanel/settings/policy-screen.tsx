import type { JSX } from "preact";
import { Values } from "../../ui/values";
import { Frame } from "../parts/frame";
import { Alert } from "../parts/problem";
import { managed } from "../state/policy";
import { t } from "../words";

export function PolicyScreen(): JSX.Element {
  return (
    <Frame title={t.policy.title}>
      <Alert problem={managed.value?.stopped} />
      <p class="muted">{t.policy.about}</p>
      {managed.value?.sources.map(({ name, values }) => (
        <section key={name} class="card stack tight policy" lang="en">
          <h2 class="label">{name}</h2>
          <Values of={values} />
        </section>
      ))}
    </Frame>
  );
}
