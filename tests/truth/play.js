import { serveBackend } from "./backend";
import { bundleApps } from "./bundle";
import { judge } from "./judge";
import { openLane } from "./lane";

/** Plays the scenarios in `lanes` browsers, and gives each one's judged result, which `onResult` gets at once. */
export async function playAll(scenarios, lanes, onResult = (_result, _lane) => {}, isInPage = false) {
  const backend = await serveBackend(await bundleApps([...new Set(scenarios.map(({ app }) => app))]));
  const [waiting, results] = [[...scenarios], []];

  async function work() {
    const lane = await openLane(backend, isInPage);
    try {
      for (let scenario = waiting.shift(); scenario; scenario = waiting.shift()) {
        // One that breaks down counts as never having reached the backend.
        const played = await lane
          .play(scenario)
          .catch(({ message }) => ({ calls: [], ledger: [], outcome: "none", problem: message }));
        const result = { scenario, ...played, ...judge(scenario, played) };
        results.push(result);
        await onResult(result, lane);
      }
    } finally {
      await lane.close();
    }
  }

  try {
    await Promise.all(Array.from({ length: Math.min(lanes, scenarios.length) }, work));
  } finally {
    await backend.close();
  }
  return results;
}
