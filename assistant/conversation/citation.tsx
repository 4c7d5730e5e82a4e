import type { JSX } from "preact";
import type { RecordRef } from "../../protocol";
import { useAssistant } from "../context";
import { recordName } from "../format";
import { t } from "../words";

/** A record that an answer cites. Where the answer has already `named` it, the chip shows only its id. */
export function Citation({ record, named }: { record: RecordRef; named: boolean }): JSX.Element {
  const { highlight, pages, placeOf, showTab, activeTab } = useAssistant().tabs;
  const show = (): void => highlight(record.page, record.id);
  const clear = (): void => highlight(record.page);
  const tab = pages.value.find(({ key }) => key === record.page)?.tab;
  const goThere = (): void => {
    if (tab !== undefined && tab !== activeTab.value) showTab(tab);
    show();
  };
  return (
    <button
      type="button"
      class="citation clip"
      title={[t.showInPage(recordName(record)), placeOf(tab)].filter(Boolean).join(" · ")}
      onMouseEnter={show}
      onFocus={show}
      onClick={goThere}
      onMouseLeave={clear}
      onBlur={clear}
    >
      {[named ? record.id : recordName(record), record.citedAs && placeOf(tab)].filter(Boolean).join(" · ")}
    </button>
  );
}
