import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "../../../assistant/ui/icon";
import { visible } from "../../../assistant/ui/values";
import { hovered, pointsAt } from "../state/pointing";
import { t } from "../words";
import type { Line } from "./lines";
import { markOf, type Node } from "./nodes";

/** As in inspector.css. Only the lines in sight, and this many more, are rendered. */
const [LINE_HEIGHT, SPARE_LINES] = [24, 12];

const ICONS: Partial<Record<Node["kind"], IconName>> = {
  region: "page",
  capability: "slash",
  record: "equal",
};

export function Marks({ node }: { node: Node }): JSX.Element {
  const marks = (node.marks ?? []).flatMap((mark) => (mark ? markOf(mark) : []));
  return (
    <>
      {marks.map(({ text, tone, meaning }) => (
        <span key={text} class={`badge tone-${tone}`} title={meaning}>
          {text}
        </span>
      ))}
    </>
  );
}

interface Props {
  lines: Line[];
  selected?: string;
  onSelect: (key: string) => void;
  onOpen: (key: string, isOpen: boolean) => void;
}

export function TreeList({ lines, selected, onSelect, onOpen }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const [[first, count], setWindow] = useState([0, 0]);
  const current = lines.findIndex(({ node }) => node.key === selected);

  const measure = (): void => {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    const top = Math.max(0, Math.floor(scrollTop / LINE_HEIGHT) - SPARE_LINES);
    setWindow([top, Math.ceil(clientHeight / LINE_HEIGHT) + 2 * SPARE_LINES]);
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: `measure` reads only the element
  useEffect(() => {
    const observer = new ResizeObserver(measure);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: lines that come and go must not move the list
  useLayoutEffect(() => {
    const [list, top] = [scroller.current, current * LINE_HEIGHT];
    if (list && current >= 0)
      list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + LINE_HEIGHT - list.clientHeight));
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const line = lines[current];
    const opens = event.key === "ArrowRight";
    const parent = lines.findLastIndex(({ depth }, i) => i < current && depth < (line?.depth ?? 0));
    const moves: Record<string, number> = {
      ArrowDown: current + 1,
      ArrowUp: current - 1,
      ArrowRight: current + 1,
      ArrowLeft: parent,
      Home: 0,
      End: lines.length - 1,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const next = lines[moves[event.key] ?? -1]?.node;
    if ((opens || event.key === "ArrowLeft") && line?.isOpen === !opens) onOpen(line.node.key, opens);
    else if (next) {
      onSelect(next.key);
      hovered.value = next.target;
    }
  };

  const lineView = ({ node, depth, isOpen }: Line, index: number): JSX.Element => {
    const icon = ICONS[node.kind];
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree takes the keys
      <div
        key={node.key}
        id={`line-${index}`}
        role="treeitem"
        class="line"
        data-kind={node.kind}
        aria-level={depth + 1}
        aria-expanded={isOpen}
        aria-selected={index === current}
        style={{ top: `${index * LINE_HEIGHT}px`, paddingLeft: `${4 + 14 * depth}px` }}
        onClick={({ target }) => {
          onSelect(node.key);
          if (isOpen !== undefined && (target as Element).closest(".twist")) onOpen(node.key, !isOpen);
        }}
        onDblClick={() => isOpen !== undefined && onOpen(node.key, !isOpen)}
        {...pointsAt(node.target)}
      >
        <span class="twist">{isOpen !== undefined && <Icon name="chevron" />}</span>
        {icon && <Icon name={icon} />}
        <span class="name clip">{visible(node.name)}</span>
        <span class="muted grow clip">{visible(node.note ?? "")}</span>
        <Marks node={node} />
      </div>
    );
  };

  return (
    <div
      ref={scroller}
      class="tree"
      role="tree"
      tabIndex={0}
      aria-label={t.declarations}
      aria-activedescendant={current >= first && current < first + count ? `line-${current}` : undefined}
      onScroll={measure}
      onKeyDown={onKeyDown}
      onFocusOut={pointsAt(undefined).onFocusOut}
    >
      {lines.slice(first, first + count).map((line, i) => lineView(line, first + i))}
      <div style={{ height: `${lines.length * LINE_HEIGHT}px` }} />
    </div>
  );
}
