// The lines that a tree shows, given what is open and what is sought.
import { markOf, type Node } from "./nodes";

export interface Line {
  node: Node;
  depth: number;
  /** Absent for a leaf. */
  isOpen?: boolean;
}

/** The person's choices by a node's key. Without one, all but a capability's rows are open. */
export type Opened = ReadonlyMap<string, boolean>;

function matches({ name, note, marks = [], values = {} }: Node, words: string[]): boolean {
  const parts = [name, note, ...marks.map((mark) => mark && markOf(mark).text), JSON.stringify(values)];
  const text = parts.filter(Boolean).join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

export function linesOf(nodes: Node[], opened: Opened, query: string, depth = 0): Line[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return nodes.flatMap((node) => {
    const isFolded = node.kind === "capability";
    const isOpen = node.children && ((words.length > 0 && !isFolded) || (opened.get(node.key) ?? !isFolded));
    const isMatch = words.length === 0 || matches(node, words);
    const inner = isOpen
      ? linesOf(node.children?.() ?? [], opened, isMatch && isFolded ? "" : query, depth + 1)
      : [];
    return isMatch || inner.length > 0 ? [{ node, depth, isOpen }, ...inner] : [];
  });
}

/** The keys of the nodes that lead to one, or nothing if there is no such node. */
export function pathTo(nodes: Node[], key: string): string[] | undefined {
  for (const node of nodes) {
    const rest = node.key === key ? [] : pathTo(node.children?.() ?? [], key);
    if (rest) return node.key === key ? [] : [node.key, ...rest];
  }
  return undefined;
}
