// A collection's actions, in the forms that the rest of the runtime knows.
import type { Action } from "../registry/model.ts";
import type { Input, RowTool } from "../types.ts";
import type { Source } from "./source.ts";

/** With no row, it can only be described. */
export function actionOn(source: Source, tool: RowTool<Input>, row?: Input): Action {
  const { run, available } = tool;
  const value = {
    ...tool,
    run: run && ((input: Input) => run(input, row as Input)),
    available: () => row && available?.(row),
  };
  return { capability: tool.id, slot: { value }, row: source.recordOf(row ?? {}) };
}
