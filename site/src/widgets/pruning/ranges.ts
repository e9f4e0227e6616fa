import type { pruning } from "../../engine/api.gen.ts";
import { css, dataTable, type Fate, fateLabel, fateLegend, html, inline, nothing, t } from "../../kit/index.ts";

export const rangeStyles = css`
  @container (width < 28em) {
    .evidence { display: block; width: 10.2ch; margin-inline-start: auto; white-space: normal; font-size: 0.85em; }
    tr:has(.evidence) { overflow-wrap: anywhere; }
  }
  .plot { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.2em 0.6em; font-size: 0.87em; }
  .ends { display: grid; align-content: space-between; line-height: 1; text-align: end; }
  .groups { position: relative; border-inline: 1px solid var(--line); cursor: pointer; }
  .group { position: relative; height: var(--height); }
  .group.chosen { background: var(--accent-wash); outline: 1px solid var(--accent); }
  .group > span { position: absolute; top: 15%; height: max(70%, 1px); min-width: 3px; margin-inline-start: -1px; }
  .group > .skipped { box-shadow: inset 0 0 0 1px var(--line-strong); }
  .band {
    position: absolute;
    inset-block: -4px;
    min-width: 2px;
    margin-inline-start: -1px;
    border-inline: 1px solid var(--text);
    background: color-mix(in srgb, var(--text) 14%, transparent);
    pointer-events: none;
  }
  .ticks { position: relative; grid-column: 2; height: 1.4em; }
  .ticks > span { position: absolute; max-width: 32%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .ticks.wanted > span { max-width: 100%; font-weight: 600; }
  .reason { min-height: 4em; }
`;

const percent = (share: number) => `${100 * share}%`;
const across = ({ low, high }: pruning.ValueRange) =>
  inline({ left: percent(low.at), width: percent(high.at - low.at) });

/** A label shifts inwards as it nears an edge, so that it never leaves the plot. */
const label = (text: string, at: number) =>
  html`<span ${inline({ left: percent(at), translate: percent(-at) })}>${text}</span>`;

function rangeText({ low, high }: pruning.ValueRange) {
  if (low.text === high.text) return low.text;
  return t("{low} to {high}", { low: low.text || "…", high: high.text || "…" });
}

function wantedLabel({ wanted, setup }: pruning.RangesResult) {
  const first = wanted[0];
  const last = wanted.at(-1);
  if (!first || !last) return label(t("The filter sets no bounds on {column}", { column: setup.column }), 0);
  const ranges = wanted.slice(0, 3).map(rangeText).join(", ") + (wanted.length > 3 ? ", …" : "");
  return label(t("Wanted: {ranges}", { ranges }), (first.low.at + last.high.at) / 2);
}

const stateOf = (group: pruning.GroupRange) => fateLabel(group.state as Fate);

/** Draws each row group's range against the filter. Groups count from 1, and 0 stands for the first that was read. */
export function rangesView(result: pruning.RangesResult, position: number, choose: (position: number) => void) {
  const { groups, wanted, ticks, setup } = result;
  const firstRead = Math.max(
    0,
    groups.findIndex((group) => group.state !== "skipped"),
  );
  const chosen = position > 0 ? Math.min(position, groups.length) - 1 : firstRead;
  const group = groups[chosen];
  const row = ({ range, state }: pruning.GroupRange, i: number) =>
    html`<div class="group ${i === chosen ? "chosen" : ""}" @click=${() => choose(i + 1)}>
      ${range ? html`<span class="fill ${state}" ${across(range)}></span>` : nothing}</div>`;
  const height = `${Math.max(1, Math.min(16, 290 / groups.length))}px`;
  const help = t("Each bar is a row group, from its least {column} to its greatest.", { column: setup.column });
  return html`<div class="plot" role="img" aria-label=${t("The range of {column} in each row group", { column: setup.column })}>
      <div class="ticks wanted">${wantedLabel(result)}</div>
      <div class="ends quiet"><span>1</span><span>${groups.length > 1 ? groups.length : ""}</span></div>
      <div class="groups" ${inline({ "--height": height })}>
        ${groups.map(row)}${wanted.map((band) => html`<span class="band" ${across(band)}></span>`)}
      </div>
      <div class="ticks quiet">${ticks.map(({ text, at }) => label(text, at))}</div>
    </div>
    <div class="row spread">${fateLegend(["needed", "unneeded", "skipped"])}
      <small class="quiet">${help}</small></div>
    <div class="note reason">
      <label class="row"><span class="strong">${t("Row group {number}", { number: chosen + 1 })}</span>
        <input type="range" min="1" max=${groups.length} .value=${String(chosen + 1)}
          @input=${(event: Event) => choose((event.target as HTMLInputElement).valueAsNumber)}></label>
      <p aria-live="polite">${group ? t("{state}: {reason}.", { state: stateOf(group), reason: group.reason }) : nothing}</p>
    </div>`;
}

export function groupTable({ groups, setup }: pruning.RangesResult) {
  return dataTable(
    groups,
    [
      { label: t("Row group"), cell: (_, i) => i + 1 },
      { label: t("Minimum"), cell: ({ range }) => range?.low.text },
      { label: t("Maximum"), cell: ({ range }) => range?.high.text },
      { label: t("Outcome"), cell: stateOf },
      { label: t("Rows"), unit: "count", cell: ({ rows }) => rows },
      { label: t("Matching"), unit: "count", cell: ({ matches }) => matches },
    ],
    {
      caption: t("The range of {column} in each row group", { column: setup.column }),
      basis: "measured",
      strong: ({ state }) => state !== "skipped",
    },
  );
}
