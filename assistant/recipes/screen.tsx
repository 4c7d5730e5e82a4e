import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChosenFile, Recipe } from "../../protocol";
import { hasCode } from "../../protocol/problem";
import { useAssistant } from "../context";
import { downloadJson, readChosen } from "../files";
import { Form } from "../parts/form";
import { Frame } from "../parts/frame";
import { Empty, Item, SmallButton } from "../parts/items";
import { ManagedNotice } from "../parts/managed";
import { Alert } from "../parts/problem";
import { Icon } from "../ui/icon";
import { useAttempts, useLoaded } from "../ui/use-call";
import { t } from "../words/panel";

export function RecipesScreen(): JSX.Element {
  const { host } = useAssistant();
  const { openScreen } = useAssistant().screens;
  const { focusHeading } = useAssistant().focus;
  const { whyOff } = useAssistant().settings;
  const recipes = useLoaded("", () => host.call("recipe/list", {}));
  const { problem, attempt } = useAttempts();

  const [imported, setImported] = useState<ChosenFile>();
  const save = async (file: ChosenFile, rename?: string): Promise<void> => {
    setImported(file);
    await host.call("recipe/import", { ...file, rename });
    recipes.reload();
  };
  const importFrom = (picker: HTMLInputElement): void => {
    const file = picker.files?.[0];
    // Choosing the same file again, once it is mended, must count as a change.
    picker.value = "";
    if (file) attempt(async () => save(await readChosen(file)));
  };

  const item = (recipe: Recipe): JSX.Element => {
    const { name, url, steps, inputs } = recipe;
    const facts = [
      t.summary.steps(steps.length),
      inputs.length && t.recipes.inputs(inputs.length),
      URL.parse(url)?.host,
    ];
    return (
      <Item
        key={name}
        title={name}
        detail={facts.filter(Boolean).join(" · ")}
        onOpen={() => openScreen({ name: "runRecipe", recipe })}
        onDelete={() =>
          attempt(() => host.call("recipe/delete", { name }).then(recipes.reload).then(focusHeading))
        }
      >
        <SmallButton icon="download" onClick={() => downloadJson(name, "recipe.json", recipe)}>
          {t.recipes.export}
        </SmallButton>
      </Item>
    );
  };

  const list = recipes.value;
  return (
    <Frame title={t.recipes.title}>
      <div class="row">
        <p class="note grow">{t.recipes.about}</p>
        <label class="button small fixed">
          <Icon name="upload" />
          {t.recipes.import}
          <input
            class="unseen"
            type="file"
            disabled={!!whyOff("allowRecipes")}
            accept=".json"
            onChange={(event) => importFrom(event.currentTarget)}
          />
        </label>
      </div>
      <ManagedNotice off={whyOff("allowRecipes")} />
      <Alert problem={problem ?? recipes.problem} />
      {imported && hasCode(problem, "recipe_exists") && (
        <Form
          class="row end"
          onSubmit={(data) => attempt(() => save(imported, String(data.get("name"))).then(focusHeading))}
        >
          <label class="field grow">
            <span class="label">{t.recipes.rename}</span>
            <input class="input" name="name" required autocomplete="off" />
          </label>
          <button type="submit" class="button primary">
            {t.recipes.saveRenamed}
          </button>
        </Form>
      )}
      {list?.length === 0 && <Empty icon="recipe" {...t.recipes.empty} />}
      {!!list?.length && <ul class="list">{list.map(item)}</ul>}
    </Frame>
  );
}
