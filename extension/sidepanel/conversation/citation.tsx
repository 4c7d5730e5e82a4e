import type { JSX } from "preact";
import type { RecordRef } from "../../../protocol";
import { recordName } from "../format";
import { host } from "../state/host";
import { t } from "../words";

/** Points a record out in its page, or with none stops. The page of an old answer may be gone. */
export function highlight(page: string, record?: string): void {
  host.call("page/highlight", { page, record }).catch(() => {});
}

/** A record that an answer cites. Where the answer has already `named` it, the chip shows only its id. */
export function Citation({ record, named }: { record: RecordRef; named: boolean }): JSX.Element {
  const show = (): void => highlight(record.page, record.id);
  const clear = (): void => highlight(record.page);
  return (
    <button
      type="button"
      class="citation clip"
      title={t.showInPage(recordName(record))}
      onMouseEnter={show}
      onFocus={show}
      onClick={show}
      onMouseLeave={clear}
      onBlur={clear}
    >
      {named ? record.id : recordName(record)}
    </button>
  );
}
