import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { SearchBox } from "../../../assistant/parts/items";
import { moment } from "../state/page";
import { picked } from "../state/pointing";
import { t } from "../words";
import { Details } from "./details";
import { linesOf, type Opened, pathTo } from "./lines";
import { TreeList } from "./list";
import { keyOf, type Node, treeOf } from "./nodes";

const query = signal("");
const opened = signal<Opened>(new Map());
const selected = signal<string | undefined>(undefined);

const nodes = computed(() => (moment.value ? treeOf(moment.value) : []));
const lines = computed(() => linesOf(nodes.value, opened.value, query.value));

function open(keys: string[], isOpen: boolean): void {
  opened.value = new Map([...opened.value, ...keys.map((key) => [key, isOpen] as const)]);
}

function reveal(key: string): void {
  batch(() => {
    open(pathTo(nodes.value, key) ?? [], true);
    query.value = "";
    selected.value = key;
  });
}

effect(() => {
  const target = picked.value;
  if (target) untracked(() => reveal(keyOf(target)));
});

function undeclaredPick(): Node | undefined {
  const element = picked.value?.element;
  if (!element || selected.value !== keyOf({})) return undefined;
  return {
    key: element,
    kind: "value",
    name: element,
    note: t.undeclaredElement,
  };
}

export function TreeView(): JSX.Element {
  const all = lines.value;
  return (
    <div class="split">
      <div class="tree-pane">
        <SearchBox
          label={t.search}
          value={query.value}
          onSearch={(text) => {
            query.value = text;
          }}
        />
        {all.length === 0 ? (
          <p class="muted padded">{query.value ? t.noMatch : t.nothingDeclared}</p>
        ) : (
          <TreeList
            lines={all}
            selected={selected.value}
            onSelect={(key) => {
              selected.value = key;
            }}
            onOpen={(key, isOpen) => open([key], isOpen)}
          />
        )}
      </div>
      <section class="details stack" aria-label={t.details}>
        <Details node={all.find(({ node }) => node.key === selected.value)?.node ?? undeclaredPick()} />
      </section>
    </div>
  );
}
