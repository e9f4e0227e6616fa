// Keeps a student's work in the tab's session storage, so that it outlasts a reload but not the tab.

import type { Figure } from "../../kit/figures.ts";
import { loadFromSession, saveInSession, sessionKey } from "../../kit/session.ts";
import type { Setup } from "./inner.ts";
import type { Placeholders } from "./texts.ts";

/** A committed prediction, with the result as it then stood. */
export interface Verdict {
  guess: string;
  right: boolean;
  figure: Figure;
  placeholders: Placeholders;
}

/** What a student has done with one variant. */
export interface Work {
  /** What is typed or chosen, committed or not. */
  guess?: string;
  verdict?: Verdict;
  hinted?: boolean;
  explained?: boolean;
  /** Whether the budget was met when it was last marked. */
  met?: boolean;
  /** The widget's attributes, where they differ from the variant's. */
  setup?: Setup;
}

export interface Remembered {
  /** The seed that was drawn at random, and the one that the student chose. */
  drawn?: string;
  chosen?: string;
  works: [seed: string, work: Work][];
}

/** How many variants of one exercise are kept. */
const KEPT = 20;

/** The storage of one exercise. `markup` tells it from others, so that a changed exercise starts afresh. */
export class Memory {
  readonly #key: string;
  readonly #all: Remembered;

  constructor(host: HTMLElement, markup: unknown) {
    const place = [...document.querySelectorAll(host.localName)].indexOf(host);
    this.#key = sessionKey("exercise", [location.pathname, location.search, place, markup]);
    this.#all = loadFromSession(this.#key) ?? { works: [] };
  }

  get seeds(): Pick<Remembered, "drawn" | "chosen"> {
    return this.#all;
  }

  work(seed: string): Work {
    return new Map(this.#all.works).get(seed) ?? {};
  }

  save(seed: string, work: Work) {
    const others = this.#all.works.filter(([other]) => other !== seed);
    this.#all.works = [...others.slice(1 - KEPT), [seed, work]];
    saveInSession(this.#key, this.#all);
  }
}
