import type { Figure } from "../../kit/figures.ts";
import { parse, type Unit } from "../../kit/format.ts";

/** The signs that belong to one unit, and make no sense in another. */
const SIGNS: Partial<Record<Unit, RegExp>> = { percent: /%/, bytes: /b(ytes?)?$/i, dollars: /\$/ };

const EXAMPLES: Record<Unit, string> = {
  count: "12",
  number: "0.5",
  bytes: "12 KB",
  percent: "40%",
  millis: "5 ms",
  dollars: "$0.50",
  ratio: "3×",
};

export const exampleOf = ({ unit = "count" }: Figure) => EXAMPLES[unit];

/** Reads text in the figure's unit: "40" is 40% of a share, and "1.2 s" is 1,200 of a time. Anything else is NaN. */
export function amount(written: string, { unit = "count" }: Figure): number {
  const text = written.normalize("NFKC").trim();
  if (Object.entries(SIGNS).some(([owner, sign]) => owner !== unit && sign.test(text))) return Number.NaN;
  if (unit === "percent") return parse(/[%/]/.test(text) ? text : `${text}%`);
  if (unit === "millis") return parse(text.replace(/\s*m?s$/, "")) * (/[^m]s$/.test(text) ? 1000 : 1);
  return parse(text.replace(/\s*([x×]|bytes?)$/i, ""));
}

/** A figure's number. Text has one if it is a plain decimal, as the answer of a query may be. */
export function numberOf({ value }: Figure): number | undefined {
  return typeof value === "number" || /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
}
