import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Field, Option } from "./schema";
import { t } from "./words";

const numeric = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

function optionLabel({ label, value }: Option): string {
  if (label === "true" && value === true) return t.yes;
  if (label === "false" && value === false) return t.no;
  return label || t.empty;
}

function checkJson({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void {
  try {
    JSON.parse(currentTarget.value.trim() || "null");
    currentTarget.setCustomValidity("");
  } catch {
    currentTarget.setCustomValidity(t.notJson);
  }
}

function Control({ field, id }: { field: Field; id: string }): JSX.Element {
  const { name, required, schema } = field;
  const common = { id, name, required, class: "input", "aria-describedby": `${id}-help` };
  switch (field.kind) {
    case "choice":
      return (
        <select {...common}>
          <option value="">{t.choose}</option>
          {field.options.map((option, index) => (
            <option key={option.label} value={index} selected={option.value === schema.default}>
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
          defaultValue={numeric(schema.default)?.toString()}
        />
      );
    case "json":
      return <textarea {...common} spellcheck={false} onInput={checkJson} />;
    case "lines":
      return <textarea {...common} required={required && !!schema.minItems} />;
    default: {
      const text = {
        ...common,
        // An empty text is a value too: it clears the page's field.
        required: required && !!(schema.minLength || schema.format || schema.pattern),
        minLength: numeric(schema.minLength),
        defaultValue: typeof schema.default === "string" ? schema.default : undefined,
        autocomplete: "off",
      };
      return schema.format === "date" ? <input {...text} type="date" /> : <input {...text} type="text" />;
    }
  }
}

function FieldView({ field }: { field: Field }): JSX.Element {
  const id = useId();
  const { name, schema } = field;
  const label = (
    <>
      {field.label} {!field.required && <span class="note">{t.optional}</span>}
    </>
  );
  const format = { json: t.asJson, lines: t.onePerLine }[field.kind as string];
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
              <input type="checkbox" name={name} value={index} />
              {optionLabel(option)}
            </label>
          ))}
        </fieldset>
      );
    case "flag":
      return (
        <label class="choice">
          <input type="checkbox" name={name} defaultChecked={schema.default === true} />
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
          <Control field={field} id={id} />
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
        <FieldView key={field.name} field={field} />
      ))}
    </>
  );
}
