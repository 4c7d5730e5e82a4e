import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "../../ui/icon";
import { COMPOSER, focusComposer, isComposing } from "../focus";
import { busy, sendTask, stopTask } from "../state/run";
import { draft } from "../state/session";
import { t } from "../words";

export function Composer(): JSX.Element {
  useEffect(focusComposer, []);
  const send = (): void => {
    focusComposer();
    void sendTask(draft.value);
  };
  const stop = (): void => {
    focusComposer();
    stopTask();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event) || event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    send();
  };
  return (
    <div class="composer">
      <textarea
        id={COMPOSER}
        aria-label={t.composer.label}
        placeholder={t.composer.placeholder}
        rows={1}
        value={draft.value}
        onInput={(event) => {
          draft.value = event.currentTarget.value;
        }}
        onKeyDown={onKeyDown}
      />
      <div class="composer-tools">
        <span class="grow" />
        {busy.value ? (
          <IconButton key="stop" class="submit" icon="stop" label={t.composer.stop} onClick={stop} />
        ) : (
          <IconButton key="send" class="submit" icon="send" label={t.composer.send} onClick={send} />
        )}
      </div>
    </div>
  );
}
