import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { t } from "../words";
import type { Field, Option } from "./schema";

const numeric = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

function optionLabel({ label, value }: Option): string {
  if (label === "true" && value === true) return t.values.yes;
  if (label === "false" && value === false) return t.values.no;
  return label || t.values.empty;
}

function checkJson({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void {
  try {
    JSON.parse(currentTarget.value.trim() || "null");
    currentTarget.setCustomValidity("");
  } catch {
    currentTarget.setCustomValidity(t.values.notJson);
  }
}

/** Says that a value is still needed, or is a model's guess. */
export function Mark({ mark }: Pick<Field, "mark">): JSX.Element | null {
  return mark ? <span class={`field-mark ${mark}`}>{t.values.marks[mark]}</span> : null;
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function Control({ field, id, isAlone }: { field: Field; id: string; isAlone: boolean }): JSX.Element {
  const { name, required, schema, value = schema.default } = field;
  const common = { id, name, required, class: "input", "aria-describedby": `${id}-help` };
  switch (field.kind) {
    case "choice":
      return (
        <select {...common}>
          <option value="">{t.values.choose}</option>
          {field.options.map((option, index) => (
            <option key={option.label} value={index} selected={isSame(option.value, value)}>
              {optionLabel(option)}
            </option>
          ))}
        </select>
      );
    case "number":
      return (
        <input
          {...common}
          type="number"
          step={schema.type === "integer" ? 1 : "any"}
          min={numeric(schema.minimum)}
          max={numeric(schema.maximum)}
          defaultValue={numeric(value)?.toString()}
        />
      );
    case "json":
      return (
        <textarea
          {...common}
          spellcheck={false}
          onInput={checkJson}
          defaultValue={JSON.stringify(field.value)}
        />
      );
    case "lines":
      return (
        <textarea
          {...common}
          required={required && !!schema.minItems}
          defaultValue={[field.value ?? []].flat().join("\n")}
        />
      );
    default: {
      const text = {
        ...common,
        // An empty text is a value too: it clears the page's field. Among several, one that is asked for was overlooked.
        required:
          required && !!(schema.minLength || schema.format || schema.pattern || (field.mark && !isAlone)),
        minLength: numeric(schema.minLength),
        defaultValue: typeof value === "string" || typeof value === "number" ? String(value) : undefined,
        autocomplete: "off",
      };
      if (text.defaultValue?.includes("\n")) return <textarea {...text} />;
      return schema.format === "date" ? <input {...text} type="date" /> : <input {...text} type="text" />;
    }
  }
}

function FieldView({ field, isAlone }: { field: Field; isAlone: boolean }): JSX.Element {
  const id = useId();
  const { name, schema } = field;
  const label = (
    <>
      {field.label} {!field.required && <span class="note">{t.values.optional}</span>}{" "}
      <Mark mark={field.mark} />
    </>
  );
  const format = { json: t.values.asJson, lines: t.values.onePerLine }[field.kind as string];
  const about = [schema.description, format].filter(
    (text) => typeof text === "string" && text !== field.label,
  );
  const help = (
    <span id={`${id}-help`} class="note" hidden={about.length === 0}>
      {about.join(" ")}
    </span>
  );
  switch (field.kind) {
    case "group":
      return (
        <fieldset class="nested">
          <legend class="label">{label}</legend>
          <div class="stack">
            {help}
            <SchemaFields form={field} />
          </div>
        </fieldset>
      );
    case "choices":
      return (
        <fieldset>
          <legend class="label">{label}</legend>
          {help}
          {field.options.map((option, index) => (
            <label key={option.label} class="choice">
              <input
                type="checkbox"
                name={name}
                value={index}
                defaultChecked={[field.value].flat().some((one) => isSame(one, option.value))}
              />
              {optionLabel(option)}
            </label>
          ))}
        </fieldset>
      );
    case "flag":
      return (
        <label class="choice">
          <input type="checkbox" name={name} defaultChecked={(field.value ?? schema.default) === true} />
          <span>
            {label} {about.length > 0 && help}
          </span>
        </label>
      );
    default:
      return (
        <div class="field">
          <label class="label" for={id}>
            {label}
          </label>
          <Control field={field} id={id} isAlone={isAlone} />
          {help}
        </div>
      );
  }
}

/** The controls of a form from `formOf`. Put them in a <form>, and read it with `readInput`. */
export function SchemaFields({ form }: { form: Field }): JSX.Element {
  const fields = form.kind === "group" ? form.fields : [form];
  return (
    <>
      {fields.map((field) => (
        <FieldView key={field.name} field={field} isAlone={!form.key && fields.length === 1} />
      ))}
    </>
  );
}
