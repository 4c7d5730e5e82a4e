import type { JSX } from "preact";
import type { Recipe } from "../../protocol";
import { Radios } from "../parts/form";
import { visible } from "../ui/values";
import { t } from "../words/panel";

/** Chooses when a recipe opens its own address. */
export function Opening({
  recipe,
  onChange,
}: {
  recipe: Recipe;
  onChange: (open: Recipe["open"]) => void;
}): JSX.Element {
  return (
    <div class="stack tight">
      <Radios
        name="opening"
        legend={t.recipes.opening}
        value={recipe.open ?? "never"}
        options={t.recipes.openings}
        onChange={(choice) => onChange(choice === "never" ? undefined : choice)}
      />
      {recipe.open && (
        <p class="note">
          <code>{visible(recipe.url)}</code>
        </p>
      )}
    </div>
  );
}
