import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DraftParams, DraftValue, Recipe } from "../../protocol";
import { useAssistant } from "../context";
import { Form } from "../parts/form";
import { Frame } from "../parts/frame";
import { Alert } from "../parts/problem";
import { useAttempts, useLoaded } from "../ui/use-call";
import { valueText } from "../ui/values";
import { t } from "../words/panel";
import { Opening } from "./opening";
import { RecipeSteps } from "./steps";

/** A value of the task. Once ticked it is an input, and the form holds its name. */
function ValueChoice({ value, field }: { value: DraftValue; field: string }): JSX.Element {
  const [chosen, setChosen] = useState(false);
  const text = valueText(value.value);
  return (
    <div class="value-choice">
      <label class="choice grow">
        <input type="checkbox" checked={chosen} onChange={() => setChosen(!chosen)} />
        {text}
      </label>
      <input
        class="input"
        name={field}
        aria-label={t.recipes.inputName(text)}
        defaultValue={value.name}
        disabled={!chosen}
        required
        autocomplete="off"
      />
    </div>
  );
}

export function SaveRecipeScreen({ task }: { task: DraftParams }): JSX.Element {
  const { host } = useAssistant();
  const { goHome, openScreen } = useAssistant().screens;
  const { value: draft, problem: undrafted } = useLoaded("", () => host.call("recipe/draft", task));
  const { busy, problem, attempt } = useAttempts();
  const [open, setOpen] = useState<Recipe["open"]>();
  const values = draft?.values ?? [];

  const save = (form: FormData): void => {
    const text = (field: string): string => String(form.get(field)).trim();
    const inputs = values.flatMap((value, index) =>
      form.has(`value.${index}`) ? [{ ...value, name: text(`value.${index}`) }] : [],
    );
    attempt(async () => {
      await host.call("recipe/save", { ...task, name: text("recipe"), inputs, open });
      goHome();
      openScreen({ name: "recipes" });
    });
  };

  return (
    <Frame title={t.recipes.saveAs}>
      <Alert problem={undrafted} />
      {draft && (
        <Form onSubmit={save}>
          <label class="field">
            <span class="label">{t.recipes.name}</span>
            <input class="input" name="recipe" defaultValue={draft.recipe.name} required autocomplete="off" />
          </label>
          {values.length > 0 && (
            <fieldset class="stack tight">
              <legend class="label">{t.recipes.turnIntoInputs}</legend>
              <p class="note">{t.recipes.inputsHelp}</p>
              {values.map((value, index) => (
                <ValueChoice key={value.name} value={value} field={`value.${index}`} />
              ))}
            </fieldset>
          )}
          <Opening recipe={{ ...draft.recipe, open }} onChange={setOpen} />
          <Alert problem={problem} />
          <button type="submit" class="button primary" aria-busy={busy}>
            {t.recipes.save}
          </button>
        </Form>
      )}
      {draft && <RecipeSteps recipe={draft.recipe} />}
    </Frame>
  );
}
