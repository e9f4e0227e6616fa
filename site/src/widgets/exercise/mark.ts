// Marks a prediction.

import { t } from "../../i18n.ts";
import { type Figure, figureText } from "../../kit/figures.ts";
import { parse } from "../../kit/format.ts";
import { amount, exampleOf, numberOf } from "./amount.ts";
import type { Rules } from "./controls.ts";
import { mistake } from "./mistake.ts";

/** What floating point may lose, as a share of the key. */
const ROUNDING = 1e-12;

interface Tolerance {
  allows(guess: number, key: number): boolean;
  /** Tells the student. It is empty where the guess must be exact. */
  text: string;
}

function within(distance: (key: number) => number, text: string): Tolerance {
  return {
    allows: (guess, key) => Math.abs(guess - key) <= distance(key) + Math.abs(key) * ROUNDING,
    text: distance(1) > 0 ? text : "",
  };
}

/** A tolerance is a share of the key ("20%"), a factor ("2x") or an amount. A figure with no unit is exact by default. */
export function toleranceOf(written: string, figure: Figure): Tolerance {
  const { unit = "count" } = figure;
  if (written && numberOf(figure) === undefined) {
    throw mistake("tolerance", written, t("the figure “{name}” is text, and not a number", { name: figure.name }));
  }
  const usual = unit === "count" || unit === "number" ? "0" : "10%";
  const text = written.normalize("NFKC").trim().replace(/^±/, "") || usual;
  if (/[x×]$/i.test(text)) {
    const factor = parse(text.slice(0, -1));
    if (!(factor >= 1)) throw mistake("tolerance", written, t("a factor is 1 or more, as in 2x"));
    return {
      allows: (guess, key) => guess * key > 0 && Math.max(guess / key, key / guess) <= factor + ROUNDING,
      text: t("Within a factor of {factor} is right.", { factor }),
    };
  }
  const isShare = text.endsWith("%");
  const size = isShare ? parse(text) : amount(text, figure);
  if (!(size >= 0))
    throw mistake("tolerance", written, t("write a share (20%), a factor (2x) or an amount in the figure's unit"));
  if (isShare)
    return within((key) => size * Math.abs(key), t("Within {amount} of the answer is right.", { amount: text }));
  if (unit === "percent")
    return within(() => size, t("Within {points} percentage points is right.", { points: size * 100 }));
  const shown = unit === "count" ? size : figureText({ value: size, unit });
  return within(() => size, t("Within {amount} of the answer is right.", { amount: shown }));
}

const plain = (text: string) => text.normalize("NFKC").trim().toLowerCase();

export function isReadable(guess: string, figure: Figure): boolean {
  return guess.trim() !== "" && (typeof figure.value === "string" || !Number.isNaN(amount(guess, figure)));
}

export function isRight(guess: string, figure: Figure, tolerance: string): boolean {
  const { value, unit } = figure;
  if (typeof value === "string" && plain(guess) === plain(value)) return true;
  const key = numberOf(figure);
  if (key === undefined) return false;
  const given = amount(guess, figure);
  // The key is shown rounded, so a guess that is at least as near as that is right.
  const shown = amount(figureText({ value, unit }), figure);
  if (Math.abs(given - key) <= Math.abs(shown - key)) return true;
  return toleranceOf(tolerance, figure).allows(given, key);
}

export const optionsOf = ({ options }: Rules) => options.split("|").flatMap((option) => option.trim() || []);

/** Throws the first mistake that would keep a prediction from being marked rightly. */
export function checkPrediction(rules: Rules, figure: Figure) {
  toleranceOf(rules.tolerance, figure);
  if (!rules.options) return;
  const options = optionsOf(rules);
  const refuse = (cause: string) => mistake("options", rules.options, cause);
  if (options.length < 2) throw refuse(t("give two or more, separated by |"));
  const unreadable = options.find((option) => !isReadable(option, figure));
  if (unreadable)
    throw refuse(t("“{text}” is not an amount such as {example}", { text: unreadable, example: exampleOf(figure) }));
  if (!options.some((option) => isRight(option, figure, rules.tolerance))) {
    throw refuse(t("none of these is right; the answer is {key}", { key: figureText(figure) }));
  }
}
