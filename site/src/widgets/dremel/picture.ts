import type { dremellevels } from "../../engine/api.gen.ts";
import { columnColour, html, inline, nothing, t } from "../../kit/index.ts";

/** One leaf's entries. Picking one goes to the step that uses it. */
export function columnCard(
  { columns, steps }: dremellevels.Result,
  index: number,
  at: number,
  go?: (step: number) => void,
) {
  const column = columns[index];
  if (!column) return nothing;
  // A column's entries are used in order, so its nth step is that of its nth entry.
  const uses = steps.flatMap((step, number) => (step.column === index ? [number] : []));
  const row = ({ value, rep, def, record }: dremellevels.LevelEntry, entry: number) => {
    const step = uses[entry];
    const text = value ?? html`<i>null</i>`;
    return html`<tr class="${rep === 0 && record > 1 ? "starts" : ""} ${step === at ? "now" : ""}">
      <th scope="row">${
        step === undefined || !go
          ? text
          : html`<button type="button" aria-pressed=${step === at} @click=${() => go(step)}>${text}</button>`
      }</th>
      <td>${rep}</td><td>${def}</td>
    </tr>`;
  };
  return html`<div class="card ${uses.length === 0 ? "unread" : ""}" style=${inline({ "--colour": columnColour(index) })}>
    <table>
      <caption>${column.path.map(({ name }, i) => html`${i > 0 ? html`.<wbr>` : nothing}${name}`)}
        ${uses.length === 0 ? html`<small class="quiet">${t("not read")}</small>` : nothing}</caption>
      <thead><tr>
        <th scope="col">${t("value")}</th>
        <th scope="col"><abbr title=${t("Repetition level")}>r</abbr></th>
        <th scope="col"><abbr title=${t("Definition level")}>d</abbr></th>
      </tr></thead>
      <tbody>${column.entries.map(row)}</tbody>
    </table>
  </div>`;
}

/** The path of the step's column, marked with what the entry's two levels say of it. */
export function explanation({ columns, steps }: dremellevels.Result, at: number) {
  const step = steps[at];
  const column = step && columns[step.column];
  const entry = step && column?.entries[step.entry];
  if (!entry || !column) return nothing;
  const presence = (i: number) => {
    if (i >= entry.present) return t("missing");
    return i === entry.repeats ? t("a new one") : t("here");
  };
  const field = ({ name, repetition }: dremellevels.PathStep, i: number) =>
    html`<li class=${i < entry.present ? "present" : "absent"}>
      <b>${name}</b><small>${repetition}</small>
      <small class="fate">${presence(i)}</small>
    </li>`;
  return html`<div class="stack why" aria-live="polite" style=${inline({ "--colour": columnColour(step.column) })}>
    <ol class="path" aria-label=${column.name}>${column.path.map(field)}</ol>
    <p><b>r = ${entry.rep}.</b> ${entry.whyRep}</p>
    <p><b>d = ${entry.def}.</b> ${entry.whyDef}</p>
  </div>`;
}

/** The records as far as they are put together. The rest keeps its room, so that nothing moves. */
export function assembled({ steps }: dremellevels.Result, at: number) {
  const text = (from: number, to?: number) =>
    steps
      .slice(from, to)
      .map((step) => step.text)
      .join("");
  const step = steps[at];
  const records = html`${text(0, at)}<mark>${step?.text}</mark><span class="later">${text(at + 1)}</span>`;
  return html`<figure class="stack assembly" style=${inline({ "--colour": columnColour(step?.column ?? 0) })}>
    <pre tabindex="0" role="group" aria-label=${t("The records so far")}>${records}</pre>
    <figcaption class="quiet">${step?.says}</figcaption>
  </figure>`;
}
