import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ActionForm } from "../actions/action-form";
import { ActionMenu, MENU, optionId, originToAsk } from "../actions/action-menu";
import { useActionMenu } from "../actions/use-action-menu";
import { useAssistant } from "../context";
import { useShellParts } from "../shell";
import { COMPOSER } from "../state/focus";
import { IconButton } from "../ui/icon";
import { isComposing, onSingleClick } from "../ui/keys";
import { t } from "../words";

export function Composer(): JSX.Element {
  const { ComposerTools, ComposerSheet } = useShellParts();
  const { focusComposer } = useAssistant().focus;
  const { chosenAction, menuPinned, draft } = useAssistant().composer;
  const { refuseIfTooLong, busy, sendTask, stopTask } = useAssistant().runs;
  const app = useAssistant();
  const menu = useActionMenu();
  const { embedding } = app.platform;
  useEffect(() => {
    if (embedding?.mayTakeFocus() ?? true) focusComposer();
  }, [embedding, focusComposer]);
  /** Gives the focus back to the composer, since the pressed button may be about to go. */
  const thenType = (act: () => unknown) => (): void => {
    focusComposer();
    act();
  };
  // A browser takes seconds to lay out megabytes of text, so a paste is judged before it is made.
  const onBeforeInput = (event: InputEvent): void => {
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    if (
      event.data &&
      refuseIfTooLong(value.slice(0, selectionStart) + event.data + value.slice(selectionEnd))
    )
      event.preventDefault();
  };

  const listing = menu.open && menu.offers.length > 0 && !originToAsk(app);
  const action = chosenAction.value;
  const send = thenType(() => {
    if (!menu.open) void sendTask(draft.value);
    else if (listing) menu.handleKey("Enter");
  });
  const toggleMenu = thenType(() => {
    if (menu.open) menu.close();
    else if (draft.value === "") draft.value = "/";
    else menuPinned.value = true;
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event) || event.shiftKey) return;
    if (event.key === "Enter") send();
    else if (!menu.handleKey(event.key)) return;
    event.preventDefault();
  };

  return (
    <>
      {menu.open && <ActionMenu menu={menu} />}
      {action && !menu.open && <ActionForm key={action} {...action} />}
      <div class="composer">
        <textarea
          id={COMPOSER}
          aria-label={t.composer.label}
          aria-autocomplete="list"
          aria-controls={listing ? MENU : undefined}
          aria-activedescendant={listing ? optionId(menu.active) : undefined}
          placeholder={t.composer.placeholder}
          rows={1}
          value={draft.value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
            menuPinned.value = false;
          }}
          onBeforeInput={onBeforeInput}
          onKeyDown={onKeyDown}
        />
        <div class="composer-tools">
          <IconButton icon="slash" label={t.actions.title} onClick={toggleMenu} />
          {ComposerTools ? <ComposerTools /> : <span class="grow" />}
          {busy.value ? (
            <IconButton
              key="stop"
              class="submit"
              icon="stop"
              label={t.composer.stop}
              onClick={onSingleClick(thenType(stopTask))}
            />
          ) : (
            <IconButton
              key="send"
              class="submit"
              icon="send"
              label={t.composer.send}
              onClick={onSingleClick(send)}
            />
          )}
        </div>
      </div>
      {ComposerSheet && <ComposerSheet />}
    </>
  );
}
