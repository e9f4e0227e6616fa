// The index, and the streams that it points into. Both are coloured by the worker that a block goes to.

import type { segmentindex } from "../../engine/api.gen.ts";
import { columnColour, css, format, html, inline, legend, nothing, svg, t } from "../../kit/index.ts";

/** The most slots that are drawn large enough to carry a number. */
const FEW = 16;

export const indexStyles = css`
  .slots { display: grid; grid-template-columns: repeat(auto-fit, minmax(3.6em, 1fr)); gap: 3px; padding: 0; list-style: none; }
  .slots li { padding: 0.45em 0; border: 1px dashed var(--line-strong); border-radius: 4px; color: var(--quiet); text-align: center; }
  .slots .used { border: 1px solid transparent; background: var(--fill); color: var(--on-fill); font-weight: 600; }
  .grid, .streams svg { width: 100%; }
  .grid { height: 6.5em; }
  .grid line, .streams line { stroke: var(--surface); vector-effect: non-scaling-stroke; }
  .streams { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 4px 0.8em; align-items: center; }
  .streams svg { height: 1.6em; }
  .streams line { stroke-width: 2px; }
  .streams small { text-align: end; }
  .alternatives {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 20em), 1fr));
    gap: 1.2em 2em;
    align-items: start;
  }
`;

/** The first slot of each worker's stretch, and the end of it. */
function stretches(owners: number[]) {
  return [...new Set(owners)].map((worker) => ({
    worker,
    first: owners.indexOf(worker),
    end: owners.lastIndexOf(worker) + 1,
  }));
}

function fewSlots({ owners, blockRows }: segmentindex.Result, total: number) {
  const slot = (_: unknown, k: number) => {
    const worker = owners[k];
    return worker === undefined
      ? html`<li>${t("vacant")}</li>`
      : html`<li class="used" ${inline({ "--fill": columnColour(worker) })}>${format.compact(k * blockRows + 1)}</li>`;
  };
  return html`<ol class="slots" aria-label=${t("The record that each slot starts at")}>${Array.from({ length: total }, slot)}</ol>`;
}

function manySlots({ owners, used }: segmentindex.Result, total: number) {
  const across = total > 256 ? 128 : 32;
  const down = Math.ceil(total / across);
  const cells = (first: number, end: number, fill: string) =>
    Array.from({ length: down }, (_, y) => {
      const from = Math.max(first - y * across, 0);
      const to = Math.min(end - y * across, across);
      return to > from ? svg`<rect x=${from} y=${y} width=${to - from} height="1" fill=${fill}></rect>` : nothing;
    });
  return html`<svg class="grid" viewBox="0 0 ${across} ${down}" preserveAspectRatio="none" role="img"
    aria-label=${t("{used} of {slots} slots in use", { used, slots: total })}>
    ${cells(used, total, "var(--skipped)")}
    ${stretches(owners).map(({ worker, first, end }) => cells(first, end, columnColour(worker)))}
    ${Array.from({ length: across }, (_, x) => svg`<line x1=${x} x2=${x} y2=${down}></line>`)}
    ${Array.from({ length: down }, (_, y) => svg`<line y1=${y} y2=${y} x2=${across}></line>`)}
  </svg>`;
}

export function slotsView(result: segmentindex.Result, total: number) {
  const few = total <= FEW;
  const caption = few
    ? t("The index. Each slot shows the record that its block starts at.")
    : t("The index, with a cell for each slot.");
  return html`<p class="help">${caption}</p>
    ${few ? fewSlots(result, total) : manySlots(result, total)}`;
}

export function streamsView({ streams, owners }: segmentindex.Result) {
  const longest = Math.max(1, ...streams.map((stream) => stream.bytes));
  const shares = stretches(owners);
  const row = ({ name, bytes, starts }: segmentindex.Stream) => {
    const at = (slot: number) => (100 * (starts[slot] ?? bytes)) / longest;
    const cuts = starts.length <= 2 * FEW ? starts.map((_, slot) => slot) : shares.map((share) => share.first);
    const part = ({ worker, first, end }: (typeof shares)[number]) =>
      svg`<rect x=${at(first)} width=${at(end) - at(first)} height="1" fill=${columnColour(worker)}></rect>`;
    return html`<span class="code">${name}</span>
      <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
        ${shares.map(part)}
        ${cuts.slice(1).map((slot) => svg`<line x1=${at(slot)} x2=${at(slot)} y2="1"></line>`)}
      </svg>
      <small>${format.bytes(bytes)}</small>`;
  };
  const key = shares.map(({ worker }) => ({ label: t("Worker {n}", { n: worker + 1 }), colour: columnColour(worker) }));
  const caption = t(
    "Each column is one stream, drawn to scale. A slot points to the same record in all three, at different offsets.",
  );
  return html`<p class="help">${caption}</p>
    <div class="streams">${streams.map(row)}</div>${key.length <= 8 ? legend(key) : nothing}`;
}
