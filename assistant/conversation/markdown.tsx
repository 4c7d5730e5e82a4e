import DOMPurify from "dompurify";
import { Marked, type TokenizerAndRendererExtension } from "marked";
import { type ComponentChild, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RecordRef } from "../../protocol";
import { Citation } from "./citation";

const ALLOWED_TAGS =
  "a blockquote br cite code del em hr li ol p pre strong table tbody td th thead tr ul".split(" ");

const asText = (text: string): string => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** Turns the [id] of a cited record into <cite>its index and the punctuation after it</cite>. */
function citing(citations: RecordRef[]): TokenizerAndRendererExtension {
  return {
    name: "citation",
    level: "inline",
    tokenizer(source) {
      const index = citations.findIndex(({ id, citedAs = id }) => source.startsWith(`[${citedAs}]`));
      if (index < 0) return undefined;
      const cited = `[${citations[index]?.citedAs ?? citations[index]?.id}]`;
      const after = /^[.,;:?)。，；：！？）、]*/.exec(source.slice(cited.length))?.[0];
      return { type: "citation", raw: cited + after, text: `${index} ${after}` };
    },
    renderer: ({ text }) => `<cite>${text}</cite>`,
  };
}

/** Raw HTML stays text and an image is only its description, so nothing is fetched. */
function toHtml(markdown: string, citations: RecordRef[]): string {
  const marked = new Marked({
    breaks: true,
    extensions: [citing(citations)],
    renderer: {
      html: ({ text, block }) => (block ? `<p>${asText(text)}</p>` : asText(text)),
      image: ({ text }) => asText(text),
      checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
      heading({ tokens }) {
        return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
      },
    },
    // "[t1]: Buy milk" is a citation, and would vanish as the definition of a link.
    tokenizer: { def: () => undefined },
  });
  return marked.parse(markdown, { async: false });
}

/** A link names where it really leads, since a model that a page fooled may have written it. */
function Link({ to, children }: { to: HTMLAnchorElement; children: ComponentChild }): JSX.Element {
  if (!to.host) return <>{children}</>;
  const spelledOut = URL.parse(to.textContent)?.href === to.href;
  return (
    <a href={to.href} title={to.href} target="_blank" rel="noopener noreferrer">
      {children}
      {!spelledOut && <span class="note"> ({to.host})</span>}
    </a>
  );
}

function toNodes(text: string, citations: RecordRef[]): ComponentChild {
  const clean = DOMPurify.sanitize(toHtml(text, citations), {
    ALLOWED_TAGS,
    ALLOWED_ATTR: ["href", "start"],
    ALLOWED_URI_REGEXP: /^https?:\/\//i,
    ADD_URI_SAFE_ATTR: ["start"],
    RETURN_DOM_FRAGMENT: true,
  });
  const convert = (node: Node): ComponentChild => {
    if (!(node instanceof Element)) return node.textContent;
    const children = [...node.childNodes].map(convert);
    if (node instanceof HTMLAnchorElement) return <Link to={node}>{children}</Link>;
    if (node.localName !== "cite")
      return h(node.localName, { start: node.getAttribute("start") }, ...children);
    const [index, after] = node.textContent.split(" ");
    const record = citations[Number(index)];
    return (
      <span class="cited">
        {record && <Citation record={record} named={text.includes(record.label ?? "")} />}
        {after}
      </span>
    );
  };
  return [...(clean?.childNodes ?? [])].map(convert);
}

export function Markdown({ text, citations }: { text: string; citations?: RecordRef[] }): JSX.Element {
  const nodes = useMemo(() => {
    try {
      return toNodes(text, citations ?? []);
    } catch {
      // Thousands of nested quotes overflow the parser's stack, and must not take the panel with them.
      return text;
    }
  }, [text, citations]);
  return <div class="markdown">{nodes}</div>;
}
