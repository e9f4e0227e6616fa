import { hash } from "../../hash.ts";
import { t } from "../../i18n.ts";
import { parse } from "../../kit/format.ts";
import type { Inner } from "./inner.ts";
import { mistake } from "./mistake.ts";

/** A wide range is drawn by orders of magnitude, and to three figures, so that small values come up too. */
function within(low: number, high: number, decimals: number, share: number): number {
  const step = 10 ** -decimals;
  if (low > 0 && high / low >= 100) {
    const drawn = Number((low * (high / low) ** share).toPrecision(3));
    return Math.min(high, Math.max(low, Number(drawn.toFixed(decimals))));
  }
  return Number((low + step * Math.floor(share * (Math.round((high - low) / step) + 1))).toFixed(decimals));
}

/** Draws from a list or a range. It also returns the values that the control must accept for every draw to be good. */
function draw(values: string, share: number): { drawn: string; limits: string[] } {
  if (values.includes("|")) {
    const options = values.split("|").map((option) => option.trim());
    return { drawn: options[Math.floor(share * options.length)] ?? "", limits: options };
  }
  const bounds = values.split("..").map((bound) => parse(bound));
  const [low = Number.NaN, high = Number.NaN] = bounds;
  if (bounds.length !== 2 || bounds.some(Number.isNaN) || values.includes("...")) {
    throw new Error(t("“{values}” is neither a range of numbers, such as 5..90, nor a list, such as a|b", { values }));
  }
  if (low > high) throw new Error(t("the range {values} must start with its smaller number", { values }));
  const decimals = Math.max(...bounds.map((bound) => String(bound).split(".")[1]?.length ?? 0));
  return { drawn: String(within(low, high, decimals, share)), limits: bounds.map(String) };
}

function drawAll(line: string, seed: string, inner: Pick<Inner, "controls" | "noSuchControl">): Map<string, string> {
  const varied = new Map<string, string>();
  for (const rule of line.split(";").filter((one) => one.trim())) {
    const [, name, values] = /^\s*([^\s=]+)\s*=\s*(.*\S)/s.exec(rule) ?? [];
    if (!name || !values) throw new Error(t("write vary as name=1..9; other=a|b"));
    const control = inner.controls.get(name);
    if (!control) throw new Error(inner.noSuchControl(name));
    if (varied.has(name)) throw new Error(t("“{name}” is drawn twice", { name }));
    const { drawn, limits } = draw(values, hash(`${seed} ${name}`) / 2 ** 32);
    for (const text of [...limits, drawn]) control.parse(text);
    varied.set(name, drawn);
  }
  return varied;
}

/** Draws attributes for a seed, from a line such as "rows=1000..90000; codec=gzip|zstd". It throws for a mistake in any part. */
export function vary(
  line: string,
  seed: string,
  inner: Pick<Inner, "controls" | "noSuchControl">,
): Map<string, string> {
  try {
    return drawAll(line, seed, inner);
  } catch (fault) {
    throw mistake("vary", line, (fault as Error).message);
  }
}
