import type { JSX } from "preact";
import { useAssistant } from "../context";
import { Frame } from "../parts/frame";
import { Alert } from "../parts/problem";
import { Values } from "../ui/values";
import { worded } from "../words/message";
import { t } from "../words/panel";

export function PolicyScreen(): JSX.Element {
  const { managed } = useAssistant().settings;
  return (
    <Frame title={t.policy.title}>
      <Alert problem={managed.value?.stopped} />
      <p class="muted">{t.policy.about}</p>
      {managed.value?.sources.map(({ name, values }) => (
        <section key={name} class="card stack tight policy">
          <h2 class="label">{worded(name)}</h2>
          <Values of={values} />
        </section>
      ))}
    </Frame>
  );
}
