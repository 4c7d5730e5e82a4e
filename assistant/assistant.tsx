import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Client } from "../protocol/client";
import { loadParser } from "./conversation/markdown-parser";
import { panelParts } from "./panel/parts";
import { StartAfresh } from "./panel/start-afresh";
import { PanelState } from "./panel/state";
import { DamageRemedy } from "./parts/problem";
import type { Platform } from "./platform";
import { Screens } from "./screens";
import { addChinese } from "./words";
import { chinese } from "./words/chinese";

addChinese(chinese);
loadParser();

/** The whole assistant. Its shell adds styles/index.css to the document or the shadow root that it is in. */
export function Assistant({ client, platform }: { client: Client; platform: Platform }): JSX.Element {
  const state = useMemo(() => new PanelState(client, platform), [client, platform]);
  return (
    <DamageRemedy.Provider value={StartAfresh}>
      <Screens state={state} parts={panelParts} />
    </DamageRemedy.Provider>
  );
}
