// What a draft makes of a control's words: its id, and how much harm it may do.
import type { PackRule } from "../../../protocol";
import { slug } from "../../../runtime/registry/fold.ts";
import { WRITING_LINKS } from "../packs/mending";

/** Stems for deleting, paying and sending. A miss only leaves a write, which asks too. */
const HARM = [
  "delet|remov|destroy|eras|purg|discard|trash|wipe|revok|terminat|drop\\b|empty|log.?out|sign.?out",
  "pay|buy|purchas|check.?out|place.order|order.now|refund|charg|transfer|donat|subscrib",
  "send|e?-?mail\\b|publish|post\\b|repl(y|ies)|forward|invit|broadcast|notify",
  "lösch|entfern|zahl|bezahl|kauf|überweis|absend|versend|supprim|effac|achet|envoy|elimin|borr|pag[ao]r?\\b|compr|envi|exclu|apag",
  "cancell?a\\b|invia|verwijder|betaal|verstuur|usuń|zapła|wyślij|удал|оплат|купи|отправ",
].join("|");
const HARMFUL = new RegExp(
  `(^|[^\\p{L}])(${HARM})|删除|刪除|移除|支付|付款|购买|发送|發送|削除|支払|購入|送信|삭제|결제|전송|[🗑✕✖×]`,
  "iu",
);
const SEARCH =
  /(^|[^\p{L}])(filter|find|query|such(e|en|begriff)|recherche?r?|buscar?|cerca|zoek(en)?|поиск)(?!\p{L})|(?<!re)search|搜|查[找询詢]|検索|검색|^(q|s|kw)$/imu;
/** An order to change something. Old apps send such orders by a link or a GET. */
const WRITES =
  /^(save|update|apply|submit|set|approve|accept|reject|decline|close|reopen|resolve|cancel|archive|restore|(de)?activate|enable|disable|(un)?(lock|block|assign|mark|watch|follow|subscribe)|reset|toggle|vote|move|run|start|stop)\b|^(保存|批准|通过|拒绝|关闭|启用|禁用|提交)/i;
const TOKEN = /[?&][^=]*(token|csrf|nonce|tok|sig)[^=]*=/i;

const attributes = (element: Element, names: string): string[] =>
  names.split(" ").map((name) => element.getAttribute(name) ?? "");

/** camelCase and snake_case are words too. */
const spaced = (text: string): string => text.replace(/([a-z])([A-Z])|_/g, "$1 $2");

export const looksHarmful = (element: Element, name: string): boolean =>
  element.hasAttribute("data-confirm") ||
  HARMFUL.test(name) ||
  /(^|\W)(del(ete)?|destroy|remove|danger|destructive|trash)(\W|$)/i.test(
    spaced(attributes(element, "class name data-method formaction href").join(" ")),
  );

export const looksLikeSearch = (element: Element, name: string): boolean =>
  element.matches("[type=search],[role=searchbox],[role=search] *,search *") ||
  SEARCH.test(spaced([name, ...attributes(element, "name id placeholder")].join("\n")));

export const looksLikeWrite = (name: string): boolean => WRITES.test(name);

/** A link only reads if nothing suggests that a script or a token makes it more. */
export function kindOf(element: Element, name: string): PackRule["kind"] {
  if (looksHarmful(element, name)) return "danger";
  const href =
    element.matches(`a:not([onclick],[role=button],${WRITING_LINKS})`) && element.getAttribute("href");
  const isPlain = href && !/^(#$|javascript:)/i.test(href) && !TOKEN.test(href) && !looksLikeWrite(name);
  return isPlain || element.matches("[role=tab],summary") ? "read" : "write";
}

/** Gives out ids that differ from each other. */
export class Ids {
  private readonly taken = new Set<string>();

  from(words: string): string {
    const wanted = slug(words)
      .slice(0, 32)
      .replace(/^pling_|_$/, "");
    let id = wanted;
    for (let count = 2; this.taken.has(id); count++) id = `${wanted}_${count}`;
    this.taken.add(id);
    return id;
  }
}

/** A count or a date in a name changes from day to day. */
export const lasting = (name: string): string | undefined =>
  name.replace(/\d+/g, "*").slice(0, 120) + (name.length > 120 ? "*" : "") || undefined;
