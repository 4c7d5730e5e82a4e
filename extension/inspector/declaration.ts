// A declaration to paste for a control that has none. Its name comes from the page, and stays text in the code.
import type { Undeclared } from "../../protocol";
import { slug } from "../../runtime/registry/fold.ts";

const inAttribute = (text: string): string => text.replace(/[&"<>]/g, (char) => `&#${char.charCodeAt(0)};`);
const inScript = (text: string): string => JSON.stringify(text).replaceAll("<", "\\u003c");
const inVue = (text: string): string =>
  `'${inAttribute(inScript(text).slice(1, -1).replaceAll("'", "\\'"))}'`;

export const DIALECTS = {
  Markup: (id: string, desc: string) => `data-pling-tool="${id}" data-pling-desc="${inAttribute(desc)}"`,
  Vue: (id: string, desc: string) => `v-tool="{ id: '${id}', desc: ${inVue(desc)} }"`,
  React: (id: string, desc: string) => `ref={useTool({ id: "${id}", desc: ${inScript(desc)} })}`,
  JavaScript: (id: string, desc: string) => `pling.tool(element, { id: "${id}", desc: ${inScript(desc)} });`,
};

export type Dialect = keyof typeof DIALECTS;

export const declarationFor = ({ name }: Undeclared, dialect: Dialect): string =>
  DIALECTS[dialect](slug(name), name);
