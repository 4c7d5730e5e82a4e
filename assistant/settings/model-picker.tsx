import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ManagedBadge } from "../parts/managed";
import { t } from "../words/panel";

interface Props {
  /** The provider's models, where it has listed them. */
  models?: string[];
  /** No other may be used. */
  isManaged: boolean;
  loading: boolean;
  value: string;
  onChange: (model: string) => void;
}

/** No model has this name. */
const ANOTHER = "\n";

/** Picks one of the provider's models, or takes a typed name. */
export function ModelPicker({ models = [], isManaged, loading, value, onChange }: Props): JSX.Element {
  const [chosenToType, setChosenToType] = useState(false);
  const listed = models.length > 0;
  const typing = !isManaged && (!listed || chosenToType || (value !== "" && !models.includes(value)));
  const pick = (model: string): void => {
    setChosenToType(model === ANOTHER);
    if (model !== ANOTHER) onChange(model);
  };
  return (
    <div class="field">
      <label class="label" for="model">
        {t.model.model} {isManaged && <ManagedBadge />}
      </label>
      {listed && (
        <select
          id="model"
          class="input"
          required
          value={typing ? ANOTHER : value}
          onChange={(event) => pick(event.currentTarget.value)}
        >
          <option value="">{t.model.chooseModel(models.length)}</option>
          {models.map((model) => (
            <option key={model} value={model}>
              {model}
            </option>
          ))}
          {!isManaged && <option value={ANOTHER}>{t.model.another}</option>}
        </select>
      )}
      {typing && (
        <input
          id={listed ? undefined : "model"}
          aria-label={listed ? t.model.modelName : undefined}
          class="input"
          required
          autocomplete="off"
          spellcheck={false}
          placeholder={loading ? t.model.listing : t.model.modelName}
          value={value}
          onInput={(event) => {
            setChosenToType(true);
            onChange(event.currentTarget.value);
          }}
        />
      )}
    </div>
  );
}
