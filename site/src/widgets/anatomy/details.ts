// The text beside the picture: a part's facts and parts, and a value's trail.

import type { anatomy } from "../../engine/api.gen.ts";
import { dataTable, format, html, inline, nothing, t } from "../../kit/index.ts";
import type { TableColumn } from "../../kit/table.ts";
import { chosen, colour, type FilePart, type Pane, trail } from "./parts.ts";

type Bits = NonNullable<anatomy.Followed["steps"][number]["bits"]>[number];

export const swatch = (fill: string) => html`<span class="swatch fill" ${inline({ "--fill": fill })}></span>`;

/** The facts of the chosen part. `follow` is offered where the part holds values of one column. */
export function facts({ file }: Pane, follow?: (part: FilePart) => void) {
  const part = chosen(file);
  const reason = trail(file).findLast((one) => one.reading?.reason)?.reading?.reason;
  const all = [
    { name: t("offset"), value: format.count(part.offset) },
    { name: t("bytes"), value: format.count(part.length) },
    ...(part.facts ?? []),
    ...(part.at === "" ? (file.notes ?? []) : []),
    ...(part.reading ? [{ name: t("bytes read"), value: format.count(part.length - part.reading.skipped) }] : []),
    ...(reason ? [{ name: t("why"), value: reason }] : []),
  ];
  const followable = follow && part.column >= 0 && part.group >= 0 && part.firstRow >= 0;
  const list = html`<dl class="facts">${all.map(({ name, value }) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
  if (!followable) return list;
  return html`${list}<p><button type="button" @click=${() => follow(part)}>${t("Follow its first value")}</button></p>`;
}

/** The parts of the chosen part, or its neighbours if it has none. */
export function partList(pane: Pane) {
  const whole = trail(pane.file).findLast((part) => part.parts);
  if (!whole?.parts) return nothing;
  const name = (part: FilePart) =>
    html`<button type="button" class="plain" @click=${() => pane.choose(part.at)}>${swatch(colour(part))}${part.label}</button>`;
  const columns: TableColumn<FilePart>[] = [
    { label: t("Part"), cell: name },
    { label: t("Bytes"), unit: "count", cell: (part) => part.length },
    whole.reading
      ? { label: t("Read"), unit: "count", cell: (part) => part.length - (part.reading?.skipped ?? 0) }
      : {
          label: t("Details"),
          cell: (part) => html`<span class="brief quiet" title=${brief(part)}>${brief(part)}</span>`,
        },
  ];
  const caption = t("Parts of {part}", { part: whole.label });
  const strong = (part: FilePart) => part.at === pane.file.at;
  return html`<div class="parts">${dataTable(whole.parts, columns, { caption, basis: "measured", strong })}</div>`;
}

function brief({ facts = [] }: FilePart): string {
  return facts.length === 1 ? (facts[0]?.value ?? "") : facts.map(({ name, value }) => `${name} ${value}`).join("; ");
}

export function valueTrail(pane: Pane) {
  const { followed } = pane.file;
  if (!followed) return nothing;
  const bits = ({ inFile, digits, meaning }: Bits) => {
    const show = () => pane.choose(`@${inFile.offset}`, { marked: inFile });
    return html`<li><button type="button" class="code" title=${t("Show in the file")} @click=${show}>${digits || "–"}</button>
      <span class="quiet">${meaning}</span></li>`;
  };
  return html`<div class="trail note">
    <p>${t("The value of {column}:", { column: followed.column })} <strong class="code">${followed.value}</strong></p>
    <ol>${followed.steps.map((step) => html`<li>${step.text}${step.bits ? html`<ul>${step.bits.map(bits)}</ul>` : nothing}</li>`)}</ol>
  </div>`;
}
