import type { ComponentChildren, JSX } from "preact";
import type { Form as Asked, Question } from "../../protocol";
import { inputOf } from "../actions/action-form";
import { RowPicker } from "../actions/row-picker";
import { useAssistant } from "../context";
import { recordName, siteName } from "../format";
import { Form } from "../parts/form";
import { formOf, prefill } from "../ui/schema";
import { SchemaFields } from "../ui/schema-form";

interface InputFormProps {
  question: Question;
  form: Asked;
  onFilled: (input: Record<string, unknown>) => void;
  /** The buttons. */
  children: ComponentChildren;
}

/** An action's own form, filled in as far as the model knew its values. */
export function InputForm({ question, form, onFilled, children }: InputFormProps): JSX.Element {
  const { placeOf } = useAssistant().tabs;
  const { page, capability, missing } = form;
  const { record, guessed = [] } = question;
  const fields = prefill(formOf(capability.inputSchema), question.input, { missing, guessed });
  const submit = (data: FormData): void => {
    const input = inputOf(capability, fields, data);
    if (input) onFilled(input);
  };
  return (
    <Form onSubmit={submit}>
      <p class="note">
        {[record && recordName(record), siteName(page.origin), placeOf(page.tab)].filter(Boolean).join(" · ")}
      </p>
      {record && <input type="hidden" name="record" value={record.id} />}
      {capability.record && !record && <RowPicker page={page} capability={capability} isMissing />}
      <SchemaFields form={fields} />
      <div class="buttons">{children}</div>
    </Form>
  );
}
