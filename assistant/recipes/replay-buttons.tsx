import type { JSX } from "preact";
import { useAssistant } from "../context";
import { download } from "../files";
import { SmallButton } from "../parts/items";
import { t } from "../words";

/** What can follow the CSV run whose request entry has this seq. */
export function ReplayButtons({ request }: { request: number }): JSX.Element | null {
  const { report } = useAssistant();
  const { focusComposer } = useAssistant().focus;
  const { entries } = useAssistant().conversation;
  const { busy } = useAssistant().runs;
  const { csvRuns, replayKey, startReplay } = useAssistant().replays;
  const run = csvRuns.value[replayKey(request)];
  if (!run) return null;
  const { replay, result } = run;
  const rows = result?.rows ?? [];
  const unfinished = rows.length !== rows[0]?.total || rows.some(({ status }) => status === "failed");
  const latest = entries.value.findLast(({ kind }) => kind === "request")?.seq === request;
  const resume = (): void => {
    focusComposer();
    if (!busy.value) startReplay({ ...replay, again: false }).catch(report);
  };
  return (
    <>
      {unfinished && latest && (
        <SmallButton icon="play" onClick={resume}>
          {t.recipes.resume}
        </SmallButton>
      )}
      {result?.report && (
        <SmallButton
          icon="download"
          onClick={() => download(replay.recipe.name, "report.csv", "text/csv", result.report ?? "")}
        >
          {t.recipes.report}
        </SmallButton>
      )}
    </>
  );
}
