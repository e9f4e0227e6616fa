import type { Figure } from "../../kit/figures.ts";
import type { Outcome } from "../../kit/state.ts";
import { checkBudget, figureIn, isWithin, noSuchFigure } from "./budget.ts";
import { isBudget, type Rules } from "./controls.ts";
import { type Extreme, extremeOf, isBeaten } from "./extreme.ts";
import type { Inner, Setup } from "./inner.ts";
import { checkPrediction, isRight } from "./mark.ts";
import type { Work } from "./memory.ts";
import { mistake } from "./mistake.ts";
import { type Placeholders, placeholdersOf } from "./texts.ts";
import { vary } from "./vary.ts";

/** How a budget stands. "beaten" means that it is met, but that a better number meets it too. */
export type Progress = "checking" | "unmet" | "beaten" | "met";

/** One student's try at one variant. It sets the widget up, and marks what the widget gives. */
export class Attempt {
  readonly rules: Rules;
  readonly seed: string;
  readonly work: Work;
  readonly extreme?: Extreme;
  readonly #inner: Inner;
  readonly #start: Setup = {};
  readonly #fault?: Error;
  /** Every figure that the widget has had, by name. */
  readonly #known = new Map<string, Figure>();
  #placeholders?: Placeholders;
  #search?: { outcome: Outcome; beaten?: boolean };

  constructor(inner: Inner, rules: Rules, seed: string, work: Work) {
    this.#inner = inner;
    this.rules = rules;
    this.seed = seed;
    this.work = work;
    this.#start = inner.start(new Map());
    try {
      this.#start = inner.start(vary(rules.vary, seed, inner));
      if (isBudget(rules)) this.extreme = extremeOf(rules, inner);
    } catch (fault) {
      this.#fault = fault as Error;
    }
    inner.setup = work.setup ?? this.#start;
    inner.hold(!isBudget(rules) && !work.verdict);
  }

  get figure(): Figure | undefined {
    return figureIn(this.#inner.outcome?.figures ?? [], this.rules);
  }

  /** The figure as it was last seen. Its label and unit still hold while the widget has no result, but not its value. */
  get asked(): Figure | undefined {
    return this.figure ?? figureIn([...this.#known.values()], this.rules);
  }

  /** Takes note of the widget as it now stands. `changed` is called when a later check of it ends. */
  follow(changed: () => void) {
    const { setup, outcome } = this.#inner;
    this.work.setup = JSON.stringify(setup) === JSON.stringify(this.#start) ? undefined : setup;
    if (outcome !== this.#search?.outcome) this.#search = undefined;
    if (!outcome) return;
    this.#placeholders = placeholdersOf(outcome);
    for (const figure of outcome.figures) this.#known.set(figure.name, figure);
    const meets = (figures: Figure[]) => isWithin(figures, this.rules);
    if (this.#search || !this.extreme || !meets(outcome.figures)) return;
    const search = { outcome, beaten: undefined as boolean | undefined };
    this.#search = search;
    void isBeaten(this.extreme, this.#inner, meets, () => this.#search === search).then((beaten) => {
      search.beaten = beaten;
      changed();
    });
  }

  /** Ends any check that is under way. */
  stop() {
    this.#search = undefined;
  }

  get placeholders(): Placeholders | undefined {
    return this.work.verdict?.placeholders ?? this.#placeholders;
  }

  /** The author's mistake that keeps an answer from being marked. */
  get fault(): Error | undefined {
    const known = [...this.#known.values()];
    if (this.#fault || this.work.verdict || known.length === 0) return this.#fault;
    const figure = this.asked;
    if (!figure) return mistake("figure", this.rules.figure, noSuchFigure(this.rules.figure, known));
    try {
      if (isBudget(this.rules)) checkBudget(this.rules, figure, known);
      else checkPrediction(this.rules, figure);
    } catch (fault) {
      return fault as Error;
    }
    return undefined;
  }

  get progress(): Progress {
    const { outcome, element } = this.#inner;
    if (!outcome) return element.getAttribute("state") === "error" ? "unmet" : "checking";
    if (this.fault || !isWithin(outcome.figures, this.rules)) return "unmet";
    if (!this.extreme) return "met";
    if (this.#search?.beaten === undefined) return "checking";
    return this.#search.beaten ? "beaten" : "met";
  }

  /** Marks a prediction, and frees the widget. */
  commit(guess: string, figure: Figure) {
    const right = isRight(guess, figure, this.rules.tolerance);
    this.work.verdict = { guess, right, figure, placeholders: this.#placeholders ?? {} };
    this.work.explained = true;
    this.#inner.hold(false);
    return right;
  }
}
