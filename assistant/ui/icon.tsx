import type { JSX } from "preact";

const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z";

const paths = {
  alert: "M8 2.2 14.4 13.3H1.6L8 2.2ZM8 6.6v3M8 11.4v.01",
  back: "M13 8H3.2M7.4 3.8 3.2 8l4.2 4.2",
  ban: `${ring}M3.7 3.7l8.6 8.6`,
  check: "m3.2 8.4 3.2 3.2 6.4-7.2",
  chevron: "m6 3.8 4.2 4.2L6 12.2",
  chip: "M4 4h8v8H4ZM6.5 1.8V4M9.5 1.8V4M6.5 12v2.2M9.5 12v2.2M1.8 6.5H4M1.8 9.5H4M12 6.5h2.2M12 9.5h2.2",
  clock: `${ring}M8 4.8V8l2.2 1.4`,
  close: "m4 4 8 8M12 4l-8 8",
  compose:
    "M7.5 2.8H4.3a1.5 1.5 0 0 0-1.5 1.5v7.4a1.5 1.5 0 0 0 1.5 1.5h7.4a1.5 1.5 0 0 0 1.5-1.5V8.5M6.5 9.5l.4-2 5.4-5.4 1.6 1.6-5.4 5.4Z",
  download: "M8 2.5v7.7M4.8 7.2 8 10.4l3.2-3.2M3 13.3h10",
  equal: "M4 6.2h8M4 9.8h8",
  globe: `${ring}M1.9 8h12.2M8 1.8c-3.4 3.4-3.4 9 0 12.4M8 1.8c3.4 3.4 3.4 9 0 12.4`,
  hand: `${ring}M8 5a1.6 1.6 0 1 0 0 3.2A1.6 1.6 0 0 0 8 5ZM4.4 13c.8-3.4 6.4-3.4 7.2 0`,
  info: `${ring}M8 7.5V11M8 5.2v.01`,
  layers: "M8 2.2 14 5.4 8 8.6 2 5.4ZM2 8.2l6 3.2 6-3.2M2 10.8 8 14l6-3.2",
  lock: "M3.8 7.2h8.4v6.3H3.8ZM5.6 7.2V5a2.4 2.4 0 0 1 4.8 0v2.2",
  minus: "M3.5 8h9",
  more: "M3.4 7.6a.4.4 0 1 0 0 .8.4.4 0 0 0 0-.8ZM8 7.6a.4.4 0 1 0 0 .8.4.4 0 0 0 0-.8ZM12.6 7.6a.4.4 0 1 0 0 .8.4.4 0 0 0 0-.8Z",
  next: "M3 8h9.8M8.6 3.8 12.8 8l-4.2 4.2",
  page: "M2.2 3h11.6v10H2.2ZM2.2 6h11.6",
  pencil: "m3 13 .6-2.8 7.2-7.2L13 5.2l-7.2 7.2Z",
  pick: "M6 13H3.5A1.5 1.5 0 0 1 2 11.5v-8A1.5 1.5 0 0 1 3.5 2h8A1.5 1.5 0 0 1 13 3.5V6M7.5 7.5l2.2 6.5 1.2-3.1L14 9.7Z",
  play: "M5 3.2v9.6L12.6 8Z",
  plug: "M6 1.8v3M10 1.8v3M4 4.8h8v2.7a4 4 0 0 1-8 0ZM8 11.5v2.7",
  plus: "M8 3.5v9M3.5 8h9",
  question: "M5.5 6a2.5 2.5 0 1 1 3.8 2.1C8.5 8.6 8 9 8 10M8 12.5v.01",
  recipe:
    "M2.8 7.5V7a2.5 2.5 0 0 1 2.5-2.5H13M11 2.3l2.2 2.2L11 6.7M13.2 8.5V9a2.5 2.5 0 0 1-2.5 2.5H3M5 9.3l-2.2 2.2L5 13.7",
  scroll: "M8 2.5v11M5.2 5.2 8 2.4l2.8 2.8M5.2 10.8 8 13.6l2.8-2.8",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4l3.1 3.1",
  send: "M8 13V3.2M3.8 7.4 8 3.2l4.2 4.2",
  settings:
    "M2.5 5h6M12 5h1.5M2.5 11H4M7.5 11h6M10.2 3.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4ZM5.8 9.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4Z",
  shield: "M8 1.8 13.2 3.7v4c0 3.2-2.2 5.4-5.2 6.5-3-1.1-5.2-3.3-5.2-6.5v-4Z",
  slash: "M4.3 2.3h7.4a2 2 0 0 1 2 2v7.4a2 2 0 0 1-2 2H4.3a2 2 0 0 1-2-2V4.3a2 2 0 0 1 2-2ZM9.3 5.3l-2.6 5.4",
  spinner: "M8 2.5A5.5 5.5 0 1 1 2.5 8",
  stop: "M4.5 4.5h7v7h-7Z",
  upload: "M8 10.4V2.7M4.8 5.7 8 2.5l3.2 3.2M3 13.3h10",
};

export type IconName = keyof typeof paths;

/** A decoration: the text beside it, or its button's name, carries the meaning. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: (event: MouseEvent) => void;
  class?: string;
}

export function IconButton({ icon, label, class: extra = "", ...rest }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class={`icon-button ${extra}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
