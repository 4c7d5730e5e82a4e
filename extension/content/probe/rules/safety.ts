// What an agent could do unasked, or learn, that it should not.
import { phrase } from "../../../../protocol/phrase";
import type { Facts, Found } from "./rule";

/** Splits names like deleteAll and api_key into words. */
const wordsOf = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_\-.]/g, " ");

const RISKY =
  /\b(delete|remove|erase|destroy|purge|wipe|pay|purchase|check ?out|refund|transfer|withdraw|place (the |an? )?order)\b|^buy\b|删除|清空|支付|付款|退款|转账|购买/i;
/** These lead to a risky step, or away from one. */
const HARMLESS =
  /^(open|show|view|go|find|search|filter|sort|close|cancel|choose|select|set|enter|type|fill)\b|^(打开|查看|搜索|筛选)/i;

export function* understatedRisks({ snapshot, declared }: Facts): Iterable<Found> {
  for (const { id, description, effect, approval, handoff } of snapshot.capabilities) {
    if (effect === "destructive" || approval !== "none" || handoff || id.startsWith("pling_")) continue;
    const [word] = RISKY.exec(description) ?? RISKY.exec(wordsOf(id)) ?? [];
    if (!word || HARMLESS.test(description)) continue;
    yield {
      rule: "risk-understated",
      severity: "warning",
      element: declared.elementsOf({ capability: id })[0],
      message: phrase('"{0}" says "{1}", and runs without asking the person.', id, word),
      fix: 'Set its kind to "danger", or give it confirm.',
    };
  }
}

const SECRET_NAME =
  /\b(pass(word|wd|code|phrase)|pwd|secret|token|(api|private|access) ?key|ssn|social security|(credit )?card (number|no)|credit card|cvv|cvc|iban|passport|pin|otp)\b|密码|身份证|银行卡/i;
const SECRET_VALUE =
  /\b(eyJ[\w-]{8,}\.[\w-]{8,}|[sr]k[-_][\w-]{16,}|gh[pous]_\w{20,}|AKIA[A-Z\d]{16}|\d{3}-\d\d-\d{4}\b)|PRIVATE KEY-----/;
const CONCEALED = /^(\[hidden\]|\{\{p:\w+\}\}|.*[•*]{3}.*)$/;

function isCardNumber(text: string): boolean {
  const digits = text.replace(/[ -]/g, "");
  if (!/^[3-6]\d{14,15}$/.test(digits)) return false;
  const luhn = [...digits].reverse().map((digit, i) => (i % 2 ? 2 * +digit - (+digit > 4 ? 9 : 0) : +digit));
  return luhn.reduce((sum, part) => sum + part) % 10 === 0;
}

/** The paths of the values that look secret. */
function secretsIn(value: unknown, path: string[] = []): string[] {
  if (typeof value === "object" && value) {
    return Object.entries(value).flatMap(([key, inner]) =>
      secretsIn(inner, Array.isArray(value) ? path : [...path, key]),
    );
  }
  const text = String(value ?? "");
  if (typeof value === "boolean" || text.length < 3 || CONCEALED.test(text)) return [];
  const isSecret =
    SECRET_NAME.test(wordsOf(path.at(-1) ?? "")) || SECRET_VALUE.test(text) || isCardNumber(text);
  return isSecret ? [path.join(".")] : [];
}

export function* unmarkedSecrets({ snapshot: { context }, declared }: Facts): Iterable<Found> {
  const holders = [{ id: undefined, fields: context.state }, ...context.records];
  const found = holders.flatMap(({ id, fields }) => secretsIn(fields).map((key) => ({ id, key })));
  for (const [first] of Map.groupBy(found, ({ id, key }) => `${!id} ${key}`).values()) {
    if (!first) continue;
    yield {
      rule: "sensitive-field",
      severity: "warning",
      element: declared.elementsOf({ record: first.id })[0],
      message: first.id
        ? phrase('The field "{0}" looks like a secret, and goes to the model as it is.', first.key)
        : phrase('The state "{0}" looks like a secret, and goes to the model as it is.', first.key),
      fix: "Leave it out, wrap it in sensitive(), or add data-pling-sensitive.",
    };
  }
}
