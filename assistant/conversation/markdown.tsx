// Builds elements straight from Markdown's tokens. No HTML is ever parsed, so there is nothing to sanitise, and a
// page that demands Trusted Types needs no policy for it.
import type { Marked, MarkedToken, Token, TokenizerExtension, Tokens } from "marked";
import { type ComponentChild, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RecordRef } from "../../protocol";
import { Citation } from "./citation";
import { useParser } from "./markdown-parser";

/** Deeper than this, Markdown is shown as it was written. */
const MOST_DEPTH = 32;

const NAMED: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0" };

const decoded = (text: string): string =>
  text.replace(/&(amp|lt|gt|quot|apos|nbsp);/g, (whole, name: string) => NAMED[name] ?? whole);

interface Cited {
  type: "citation";
  raw: string;
  record: RecordRef;
  /** The punctuation after it, which must not wrap by itself. */
  after: string;
}

function citing(citations: RecordRef[]): TokenizerExtension {
  const spelling = ({ id, citedAs = id }: RecordRef): string => `[${citedAs}]`;
  return {
    name: "citation",
    level: "inline",
    tokenizer(source): Cited | undefined {
      const record = citations.find((one) => source.startsWith(spelling(one)));
      if (!record) return undefined;
      const after = /^[.,;:?)。，；：！？）、]*/.exec(source.slice(spelling(record).length))?.[0] ?? "";
      return { type: "citation", raw: spelling(record) + after, record, after };
    },
  };
}

/** A link names where it really leads, since a model that a page fooled may have written it. */
function Link({ token, children }: { token: Tokens.Link; children: ComponentChild }): JSX.Element {
  const to = /^https?:\/\//i.test(token.href) && URL.parse(decoded(token.href));
  if (!to) return <>{children}</>;
  const spelledOut = URL.parse(decoded(token.text))?.href === to.href;
  return (
    <a href={to.href} title={to.href} target="_blank" rel="noopener noreferrer">
      {children}
      {!spelledOut && <span class="note"> ({to.host})</span>}
    </a>
  );
}

function toNodes(Parser: typeof Marked, markdown: string, citations: RecordRef[]): ComponentChild {
  const all = (tokens: Token[] = [], depth = 0): ComponentChild[] =>
    tokens.map((token) => (depth > MOST_DEPTH ? token.raw : one(token as MarkedToken | Cited, depth + 1)));

  function one(token: MarkedToken | Cited, depth: number): ComponentChild {
    const inner = "tokens" in token && token.tokens ? all(token.tokens, depth) : undefined;
    const row = (tag: string, cells: Tokens.TableCell[]) =>
      h("tr", null, ...cells.map((cell) => h(tag, null, all(cell.tokens, depth))));
    switch (token.type) {
      case "citation":
        return (
          <span class="cited">
            <Citation record={token.record} named={markdown.includes(token.record.label ?? "")} />
            {token.after}
          </span>
        );
      case "link":
        return <Link token={token}>{inner}</Link>;
      case "paragraph":
        return <p>{inner}</p>;
      case "heading":
        return h("p", null, <strong>{inner}</strong>);
      case "blockquote":
      case "strong":
      case "em":
      case "del":
      case "br":
      case "hr":
        return h(token.type, null, inner);
      case "code":
        return h("pre", null, <code>{token.text}</code>);
      case "codespan":
        return <code>{token.text}</code>;
      case "list":
        return h(token.ordered ? "ol" : "ul", { start: token.start || undefined }, all(token.items, depth));
      case "list_item":
        return <li>{inner}</li>;
      case "checkbox":
        return token.checked ? "☑ " : "☐ ";
      case "table":
        return (
          <table>
            <thead>{row("th", token.header)}</thead>
            <tbody>{token.rows.map((cells) => row("td", cells))}</tbody>
          </table>
        );
      // Raw HTML stays text and an image is only its description, so nothing is fetched.
      case "html":
        return token.block ? <p>{token.text}</p> : token.text;
      case "image":
        return token.text;
      default:
        return inner ?? ("text" in token ? decoded(token.text) : null);
    }
  }

  // "[t1]: Buy milk" is a citation, and would vanish as the definition of a link.
  const marked = new Parser({
    breaks: true,
    extensions: [citing(citations)],
    tokenizer: { def: () => undefined },
  });
  return all(marked.lexer(markdown));
}

export function Markdown({ text, citations }: { text: string; citations?: RecordRef[] }): JSX.Element {
  const Parser = useParser();
  const nodes = useMemo(() => {
    try {
      return Parser ? toNodes(Parser, text, citations ?? []) : text;
    } catch {
      // Thousands of nested quotes overflow the parser's stack, and must not take the panel with them.
      return text;
    }
  }, [Parser, text, citations]);
  return <div class="markdown">{nodes}</div>;
}
