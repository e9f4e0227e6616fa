// The one colour language. The values are in assets/css/tokens.css.

import { html } from "lit";
import { t } from "../i18n.ts";
import { inline } from "./dom.ts";

/** What a query did with some bytes. */
export type Fate = "needed" | "unneeded" | "metadata" | "skipped";

const PALETTE = 10;

/** The colour of the nth column, series or worker, from 0. */
export const columnColour = (n: number) => `var(--column-${n % PALETTE})`;

/** Gives a colour such as "var(--needed)" in a form that a canvas takes. */
export function resolveColour(within: HTMLElement, colour: string): string {
  within.style.columnRuleColor = colour;
  return getComputedStyle(within).columnRuleColor;
}

/** A fill: one of the four fates, with its pattern, or a plain colour. */
export interface Paint {
  fate?: Fate;
  colour?: string;
}

export function swatch({ fate, colour }: Paint) {
  return html`<span class="swatch fill ${fate ?? ""}" ${inline({ "--fill": colour })}></span>`;
}

export function legend(entries: (Paint & { label: string })[]) {
  return html`<ul class="legend">${entries.map((entry) => html`<li>${swatch(entry)}${entry.label}</li>`)}</ul>`;
}

export function fateLabel(fate: Fate): string {
  return {
    needed: t("Read and needed"),
    unneeded: t("Read but not needed"),
    metadata: t("Metadata read"),
    skipped: t("Skipped"),
  }[fate];
}

export function fateLegend(fates: Fate[] = ["needed", "unneeded", "metadata", "skipped"]) {
  return legend(fates.map((fate) => ({ fate, label: fateLabel(fate) })));
}
