import type { JSX } from "preact";
import type { Recipe, RecipeStep } from "../../protocol";
import { actionName, siteName } from "../format";
import { EffectBadge } from "../ui/effect-badge";
import { Values, visible } from "../ui/values";
import { t } from "../words/panel";

function rowOf({ record }: RecipeStep): string | undefined {
  return record?.addedBy ? t.recipes.addedBy(record.addedBy) : record?.match && visible(record.match);
}

/** What a recipe would do. A shared file can say anything, so each step shows its capability and site. */
export function RecipeSteps({ recipe }: { recipe: Recipe }): JSX.Element {
  return (
    <section class="stack tight" aria-labelledby="steps">
      <h2 id="steps" class="label">
        {t.recipes.steps}
      </h2>
      <ol class="list">
        {recipe.steps.map((step, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its position
          <li key={index} class="step">
            <span class="mark note">{index + 1}</span>
            <div class="grow stack tight">
              <div>
                <div class="step-head">
                  <strong class="grow">{actionName({ ...step, record: undefined })}</strong>
                  {step.effect === "destructive" && <EffectBadge effect={step.effect} />}
                </div>
                <p class="note">
                  <code>{visible(step.capability)}</code> · {siteName(step.origin)}
                </p>
              </div>
              <Values of={{ ...(step.record && { [t.question.record]: rowOf(step) }), ...step.input }} />
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
