// Reads a number as people type it. Controls need this before the engine has loaded, so it repeats core/engine/typed.
// Both are tested on core/engine/typed/testdata/numbers.json.

import { t } from "../i18n.ts";

const PLAIN = /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
/** 1,000.5, 1 000, 1_000, 1'000 and 1,00,000. */
const GROUPED = /^[1-9](\d{0,2}((,\d{3})+|([ _']\d{3})+)|\d?(,\d\d)+,\d{3})(\.\d*)?$/;
/** 1.000,5, 1 000,5 and 1.000.000. */
const POINT_GROUPED = /^[1-9]\d{0,2}(([. ']\d{3})+,\d+|(\.\d{3}){2,})$/;
/** 1,5 and 0,125. With more digits, or only zeros, the comma may as well be a misplaced group separator. */
const DECIMAL_COMMA = /^(0,\d+|\d+,([1-9]\d?|0[1-9]))$/;
const UNIT = /^(.*?) ?(?:([kmgt])(i?)b?|b|(%)|[x×])$/;
const CHINESE_SCALES: Record<string, number> = { 千: 1e3, 万: 1e4, 亿: 1e8 };

function normalize(text: string): string {
  return text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[！-～⁻⁰¹²³⁴-⁹\s]/g, (character) => character.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replaceAll("。", ".")
    .replaceAll("’", "'")
    .replaceAll("**", "^")
    .trim()
    .replace(/^[([{【《]\s*(.*?)\s*[)\]}】》]$/, "$1")
    .replace(/^\$/, "")
    .toLowerCase();
}

function decimal(text: string): number {
  const [, sign, digits = ""] = /^([-+]?)(.*)$/.exec(text.trim()) ?? [];
  if (PLAIN.test(digits)) return Number(sign + digits);
  if (GROUPED.test(digits)) return Number(sign + digits.replace(/[, _']/g, ""));
  if (POINT_GROUPED.test(digits) || DECIMAL_COMMA.test(digits)) {
    return Number(sign + digits.replace(/[. ']/g, "").replace(",", "."));
  }
  return Number.NaN;
}

function power(text: string): number {
  const [base = Number.NaN, exponent = 1, ...more] = text.split("^").map(decimal);
  return more.length > 0 ? Number.NaN : Math.sign(base) * Math.abs(base) ** exponent;
}

const product = (text: string) => text.split(/[*x×]/).reduce((value, factor) => value * power(factor), 1);

/** Works out a product of powers, or one over another. */
function evaluate(text: string): number {
  const scale = CHINESE_SCALES[text.slice(-1)];
  if (scale) return scale * evaluate(text.slice(0, -1));
  const [top = Number.NaN, bottom = 1, ...more] = text.split("/").map(product);
  return more.length > 0 ? Number.NaN : top / bottom;
}

/** Reads 1,000, 1 000, 1,5, 1/3, 10^9, 2×10⁹, 8KB, 16KiB, 50% or 3万, also in full-width characters. Anything else is NaN. */
export function parseNumber(text: string): number {
  const plain = normalize(text);
  const [, body = plain, prefix = "", binary, percent] = UNIT.exec(plain) ?? [];
  const scale = percent ? 0.01 : (binary ? 1024 : 1000) ** " kmgt".indexOf(prefix);
  const value = scale * evaluate(body);
  if (!Number.isFinite(value)) return Number.NaN;
  // Arithmetic leaves an error in the last digits.
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

/** The same, but it throws an error that says why a text is refused. */
export function readNumber(text: string): number {
  const value = parseNumber(text);
  if (!Number.isNaN(value)) return value;
  if (/^[\d.]+(,[\d.]+)+$/.test(normalize(text))) {
    throw new Error(
      t("the comma in “{text}” has two readings; write 1500 or 1,500 for a whole number, and 1.5 for a decimal", {
        text,
      }),
    );
  }
  throw new Error(t("“{text}” is not a number; write one as 1500, 1.5, 1/3 or 10^9", { text }));
}

/** For a count, where 216.000 may mean 216 or 216,000. The caller checks that the number is whole. */
export function readCount(text: string): number {
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(normalize(text))) {
    throw new Error(t("the point in “{text}” has two readings; write the number with digits only", { text }));
  }
  return readNumber(text);
}
