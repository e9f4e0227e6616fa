// An ordered list of terms, such as the keys of a sort.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { type Column, PERIODS } from "../../engine/api.gen.ts";
import { t } from "../../i18n.ts";
import { type Field, labelled, textOf } from "./control.ts";

export const withPeriods = (columns: Column[]) =>
  columns.flatMap(({ sql, family }) => [
    sql,
    ...(family === "date" || family === "timestamp" ? PERIODS[family].map((period) => `${period}(${sql})`) : []),
  ]);

/** An ordered list: a button to remove each term, and a menu to add one. */
export function termList({ id, value: terms, set }: Field<string[]>, label: string, options: string[]) {
  const add = (term: string) => set([...terms, term].includes("shuffle") ? [term] : [...terms, term]);
  const chip = (term: string) =>
    html`<button type="button" class="chip" aria-label=${t("Remove {name}", { name: term })}
      @click=${() => set(terms.filter((other) => other !== term))}>${term} ✕</button>`;
  const row = html`<div class="row terms">${terms.map(chip)}
    <select id=${id} .value=${live("")} @change=${(e: Event) => add(textOf(e))}>
      <option value="">${t("Add…")}</option>
      ${options.filter((term) => !terms.includes(term)).map((term) => html`<option value=${term}>${term}</option>`)}
    </select>
  </div>`;
  return labelled({ id }, { label }, row);
}
