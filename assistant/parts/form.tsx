import type { ComponentChildren, JSX } from "preact";

interface FormProps {
  onSubmit: (data: FormData) => void;
  children: ComponentChildren;
  class?: string;
}

export function Form({ onSubmit, children, class: look = "stack" }: FormProps): JSX.Element {
  return (
    <form
      class={look}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {children}
    </form>
  );
}

interface RadiosProps<Value extends string> {
  name: string;
  legend: string;
  value: Value;
  options: Record<Value, { label: string; help?: string }>;
  onChange: (value: Value) => void;
}

export function Radios<Value extends string>(props: RadiosProps<Value>): JSX.Element {
  const { name, legend, value, options, onChange } = props;
  return (
    <fieldset>
      <legend class="label">{legend}</legend>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option} class="choice">
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>
            {options[option].label} {options[option].help && <span class="note">{options[option].help}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
