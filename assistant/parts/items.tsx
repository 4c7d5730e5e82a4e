// The parts that lists of conversations, recipes and rows share.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "../ui/icon";
import { onSingleClick } from "../ui/keys";
import { t } from "../words";

export function Empty({ icon, title, text }: { icon: IconName; title: string; text?: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {text && <p class="muted">{text}</p>}
    </div>
  );
}

interface SearchProps {
  label: string;
  value: string;
  onSearch: (query: string) => void;
}

export function SearchBox({ label, value, onSearch }: SearchProps): JSX.Element {
  return (
    <div class="search">
      <Icon name="search" />
      <input
        class="input"
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onSearch(event.currentTarget.value)}
        // In a form, Enter here must not run the action.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
    </div>
  );
}

interface ItemProps {
  title: string;
  detail: string;
  badge?: ComponentChildren;
  onOpen: () => void;
  onDelete: () => void;
  /** More buttons, beside Delete. */
  children: ComponentChildren;
}

function ConfirmDelete({ onDelete, onCancel }: { onDelete: () => void; onCancel: () => void }): JSX.Element {
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => cancel.current?.focus(), []);
  return (
    <fieldset class="buttons" aria-label={t.deleteForGood}>
      <span class="grow">{t.deleteForGood}</span>
      <button type="button" class="button small danger" onClick={onSingleClick(onDelete)}>
        {t.delete}
      </button>
      <button type="button" class="button small" ref={cancel} onClick={onCancel}>
        {t.cancel}
      </button>
    </fieldset>
  );
}

export function Item({ title, detail, badge, onOpen, onDelete, children }: ItemProps): JSX.Element {
  const [shown, setShown] = useState<"nothing" | "options" | "confirm">("nothing");
  const toggle = useRef<HTMLButtonElement>(null);
  const cancel = (): void => {
    setShown("options");
    toggle.current?.focus();
  };
  return (
    <li>
      <div class="item">
        <button type="button" class="item-open grow" onClick={onOpen}>
          <strong class="clip">{title}</strong> <span class="note clip">{detail}</span>
        </button>
        {badge}
        <button
          type="button"
          class="icon-button"
          ref={toggle}
          aria-label={t.optionsFor(title)}
          aria-expanded={shown !== "nothing"}
          onClick={() => setShown(shown === "nothing" ? "options" : "nothing")}
        >
          <Icon name="more" />
        </button>
      </div>
      {shown === "confirm" && <ConfirmDelete onDelete={onDelete} onCancel={cancel} />}
      {shown === "options" && (
        <div class="buttons">
          {children}
          <button type="button" class="button small harmful" onClick={() => setShown("confirm")}>
            {t.delete}
          </button>
        </div>
      )}
    </li>
  );
}

interface SmallButtonProps {
  icon?: IconName;
  onClick: () => void;
  children: ComponentChildren;
}

export function SmallButton({ icon, onClick, children }: SmallButtonProps): JSX.Element {
  return (
    <button type="button" class="button small" onClick={onClick}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
