import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Recipe } from "../../protocol";
import { useAssistant } from "../context";
import { readChosen } from "../files";
import { siteName } from "../format";
import { Form, Radios } from "../parts/form";
import { Frame } from "../parts/frame";
import { SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { Icon } from "../ui/icon";
import { type Field, formOf, readInput } from "../ui/schema";
import { SchemaFields } from "../ui/schema-form";
import { useAttempts } from "../ui/use-call";
import { t } from "../words/panel";
import { Opening } from "./opening";
import { type Replay, startReplay } from "./replay";
import { RecipeSteps } from "./steps";

function inputsForm({ inputs }: Recipe): Field {
  const properties = Object.fromEntries(inputs.map(({ name, type }) => [name, { type }]));
  return formOf({ properties, required: Object.keys(properties) });
}

/** Says so when no tab of the next task is on the recipe's site, and offers to open its page. */
function WrongSite({ recipe }: { recipe: Recipe }): JSX.Element | null {
  const { platform } = useAssistant();
  const { pagesOf } = useAssistant().tabs;
  const { nextTabs } = useAssistant().runs;
  const origin = recipe.steps[0]?.origin ?? "";
  if (nextTabs.value.flatMap(pagesOf).some((page) => page.origin === origin)) return null;
  const start = URL.parse(recipe.url);
  return (
    <div class="notice elsewhere tone-warn">
      <Icon name="info" />
      <span class="grow">{t.recipes.wrongSite(siteName(origin))}</span>
      {start?.origin === origin && /^https?:$/.test(start.protocol) && (
        <SmallButton onClick={() => platform.openPage(start.href)}>{t.recipes.open}</SmallButton>
      )}
    </div>
  );
}

export function RunRecipeScreen({ recipe: saved }: { recipe: Recipe }): JSX.Element {
  const [open, setOpen] = useState(saved.open);
  const recipe = { ...saved, open };
  const { goHome } = useAssistant().screens;
  const { running } = useAssistant().conversation;
  const app = useAssistant();
  const [source, setSource] = useState<"once" | "csv">("once");
  const [finished, setFinished] = useState<"skip" | "again">("skip");
  const { busy, problem, attempt } = useAttempts();
  const form = inputsForm(recipe);

  const replayOf = async (data: FormData): Promise<Replay> => {
    if (source === "csv") {
      const csv = await readChosen(data.get("csv") as File);
      return { recipe, csv, again: finished === "again", dryRun: data.has("dryRun") };
    }
    const typed = Object.entries(readInput(form, data)).map(([name, value]) => [name, String(value)]);
    return { recipe, inputs: Object.fromEntries(typed) };
  };

  return (
    <Frame title={recipe.name}>
      {!open && <WrongSite recipe={recipe} />}
      <Form
        onSubmit={(data) =>
          attempt(() =>
            replayOf(data)
              .then((replay) => startReplay(app, replay))
              .then(goHome),
          )
        }
      >
        {recipe.inputs.length > 0 && (
          <div class="segments">
            <Radios
              name="source"
              legend={t.recipes.source}
              value={source}
              options={t.recipes.sources}
              onChange={setSource}
            />
          </div>
        )}
        <fieldset
          class="stack"
          hidden={source !== "once" || recipe.inputs.length === 0}
          disabled={source !== "once"}
        >
          <SchemaFields form={form} />
        </fieldset>
        {source === "csv" && (
          <>
            <label class="field">
              <span class="label">{t.recipes.csv}</span>
              <input class="input" type="file" name="csv" accept=".csv,.tsv,.txt,.xlsx" required />
              <span class="note">{t.recipes.columns(recipe.inputs.map(({ name }) => name))}</span>
            </label>
            <Radios
              name="finished"
              legend={t.recipes.ranBefore}
              value={finished}
              options={t.recipes.finished}
              onChange={setFinished}
            />
          </>
        )}
        <Opening recipe={recipe} onChange={setOpen} />
        {source === "csv" && (
          <label class="choice">
            <input type="checkbox" name="dryRun" />
            <span>
              {t.recipes.dryRun.label} <span class="note">{t.recipes.dryRun.help}</span>
            </span>
          </label>
        )}
        <Alert problem={problem} />
        <button type="submit" class="button primary" aria-busy={busy} disabled={running.value}>
          <Icon name="play" />
          {t.run}
        </button>
        {running.value && <p class="note">{t.recipes.wait}</p>}
      </Form>
      <RecipeSteps recipe={recipe} />
    </Frame>
  );
}
