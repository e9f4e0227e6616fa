// Marks a result against a budget.

import { t } from "../../i18n.ts";
import { type Figure, figureText } from "../../kit/figures.ts";
import { amount, exampleOf, numberOf } from "./amount.ts";
import type { Rules } from "./controls.ts";
import { mistake } from "./mistake.ts";

/** The figure that is asked about. */
export const figureIn = (figures: Figure[], { figure }: Rules) =>
  figures.find(({ name }) => !figure || name === figure);

export function noSuchFigure(name: string, figures: Figure[]): string {
  return t("the widget has no figure “{name}”; it has {names}", {
    name,
    names: figures.map((one) => one.name).join(", "),
  });
}

function limitOf(attribute: string, text: string, figure: Figure): number | undefined {
  if (!text) return undefined;
  if (numberOf(figure) === undefined) {
    throw mistake(attribute, text, t("the figure “{name}” is text, and not a number", { name: figure.name }));
  }
  const limit = amount(text, figure);
  if (!Number.isNaN(limit)) return limit;
  throw mistake(
    attribute,
    text,
    t("“{text}” is not an amount such as {example}", { text, example: exampleOf(figure) }),
  );
}

function keptOf({ keep }: Rules) {
  const [, name, wanted] = /^\s*([\w.-]+)\s*=\s*(.*\S)/s.exec(keep) ?? [];
  return name && wanted ? { name, wanted } : undefined;
}

/** Throws the first mistake that would keep a budget from being marked rightly. `known` has every figure seen so far. */
export function checkBudget(rules: Rules, figure: Figure, known: Figure[]) {
  const most = limitOf("at-most", rules.atMost, figure) ?? Number.POSITIVE_INFINITY;
  const least = limitOf("at-least", rules.atLeast, figure) ?? Number.NEGATIVE_INFINITY;
  if (least > most) throw mistake("at-least", rules.atLeast, t("this is above at-most, so nothing can meet both"));
  if (!rules.keep) return;
  const kept = keptOf(rules);
  if (!kept) throw mistake("keep", rules.keep, t("write a figure and its value, as in answer=6165.40"));
  const other = known.find(({ name }) => name === kept.name);
  if (!other) throw mistake("keep", rules.keep, noSuchFigure(kept.name, known));
  if (typeof other.value === "number" && Number.isNaN(amount(kept.wanted, other))) {
    throw mistake(
      "keep",
      rules.keep,
      t("“{text}” is not an amount such as {example}", { text: kept.wanted, example: exampleOf(other) }),
    );
  }
}

/** What is wrong, if the figure that must be kept has another value. */
function keepViolation(figures: Figure[], rules: Rules): string | undefined {
  const kept = keptOf(rules);
  if (!kept) return undefined;
  const { name, wanted } = kept;
  const figure = figures.find((one) => one.name === name);
  if (figure && (String(figure.value) === wanted || numberOf(figure) === amount(wanted, figure))) return undefined;
  return t("“{label}” must stay {wanted}, and it is {value}.", {
    label: figure?.label ?? name,
    wanted,
    value: figure ? figureText(figure) : "–",
  });
}

export function isWithin(figures: Figure[], rules: Rules): boolean {
  const figure = figureIn(figures, rules);
  const value = figure && numberOf(figure);
  if (!figure || value === undefined || keepViolation(figures, rules)) return false;
  const { atMost, atLeast } = rules;
  return (!atMost || value <= amount(atMost, figure)) && (!atLeast || value >= amount(atLeast, figure));
}

/** Says how a result stands against the budget, a sentence at a time. `asked` gives the label and unit, even with no result. */
export function describeProgress(figures: Figure[], asked: Figure, rules: Rules): string[] {
  const figure = figureIn(figures, rules);
  const { label, unit = "count" } = asked;
  const limit = (text: string) => figureText({ value: amount(text, asked), unit: unit === "count" ? "number" : unit });
  const sentences = [t("{label}: {value}.", { label, value: figure ? figureText(figure) : "–" })];
  if (rules.atMost) sentences.push(t("The goal is at most {limit}.", { limit: limit(rules.atMost) }));
  if (rules.atLeast) sentences.push(t("The goal is at least {limit}.", { limit: limit(rules.atLeast) }));
  if (!figure) return sentences;
  const violation = keepViolation(figures, rules);
  const looksEqual = [rules.atMost, rules.atLeast].some((text) => text && limit(text) === figureText(figure));
  if (violation) sentences.push(violation);
  else if (looksEqual && !isWithin(figures, rules)) sentences.push(t("It misses by less than the rounding."));
  return sentences;
}
