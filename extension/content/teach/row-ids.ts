// Finds what tells a list's rows apart, and stays the same when they move.
import type { PackReading } from "../../../protocol";
import { readId } from "../packs/reading";
import { partSelector } from "./selectors";

const ID_ATTRIBUTE = /^(id|data-(.*-)?(id|key|pk|uuid|slug))$/;
const SEPARATORS = /([/?&=#;])/;

const literal = (text: string): string => text.replace(/[^\w/=&;-]/g, "\\$&");

/** The one part of some addresses that differs from row to row, found by what stands before it. */
function partsOfLink(from: string, link: Element): PackReading[] {
  const pieces = (link.getAttribute("href") ?? "").split(SEPARATORS);
  const parts = pieces.flatMap((piece, index) => {
    if (index % 2 || !piece || pieces[index + 1] === "=") return [];
    const [, stem = ""] = /^(\D+)\d+$/.exec(piece) ?? [];
    const before = pieces.slice(Math.max(index - 2, 0), index).join("");
    const pattern = `${index === 0 ? "^" : ""}${literal(before + stem)}(${stem ? "\\d+" : "[^/?&#;]+"})`;
    return /\d/.test(before) || /[^ -~]/.test(pattern)
      ? []
      : [{ from, attribute: "href", pattern, isNumber: /\d/.test(piece) }];
  });
  // A single row shows no difference, and then the last number is the best guess.
  const ordered = [
    ...parts.filter(({ isNumber }) => isNumber).reverse(),
    ...parts.filter(({ isNumber }) => !isNumber).reverse(),
  ];
  return ordered.map(({ isNumber, ...reading }) => reading);
}

/** `texts` are the selectors of the parts that show words. */
export function idReading(rows: Element[], texts: string[]): PackReading | undefined {
  const [row] = rows as [Element];
  const inRow = (selector: string) => [...row.querySelectorAll(selector)].slice(0, 3);
  const from = (element: Element) => partSelector(element, row, rows);
  const candidates: PackReading[] = [
    ...row
      .getAttributeNames()
      .filter((name) => ID_ATTRIBUTE.test(name))
      .map((attribute) => ({ attribute })),
    ...inRow("input[type=checkbox][value],input[type=radio][value]").map((box) => ({
      from: from(box),
      attribute: "value",
    })),
    ...inRow("a[href]:not([href^='#'],[href^='javascript:'])").flatMap((link) =>
      partsOfLink(from(link), link),
    ),
    ...texts.map((selector) => (selector === ":scope" ? {} : { from: selector })),
    ...inRow("a[href]").map((link) => ({ from: from(link), attribute: "href" })),
    {},
  ];
  const valuesOf = (reading: PackReading) => rows.map((one) => readId(reading, one) ?? "");
  const fitting = candidates.filter((reading) => {
    // A list may end in a row of another kind, such as a sum.
    const values = valuesOf(reading).filter((value) => value && value.length < 190);
    return new Set(values).size === values.length && values.length >= 0.8 * rows.length;
  });
  // 0, 1, 2 is a row's place, which passes to another when one is deleted. So may 1, 2, 3 be, in an element's own id.
  const isPlace = (reading: PackReading) => {
    const numbers = valuesOf(reading).map((value) => Number(/\d+$/.exec(value)?.[0]));
    return (reading.attribute === "id" ? [0, 1] : [0]).some((start) =>
      numbers.every((number, index) => number === start + index),
    );
  };
  return fitting.find((reading) => !isPlace(reading));
}
