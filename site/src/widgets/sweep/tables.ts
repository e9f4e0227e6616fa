import type { sweep } from "../../engine/api.gen.ts";
import { swatch } from "../../kit/colours.ts";
import { columnColour, dataTable, format, html, nothing, t } from "../../kit/index.ts";
import { letterOf } from "./queries.ts";

export const exactly = (n: number) => n.toLocaleString("en-US", { maximumFractionDigits: 2 });

export function pointText({ value, exact }: sweep.Point): string {
  return exact.includes("/") ? `${exact} ≈ ${exactly(value)}` : format.count(value);
}

/** The rankings follow the queries, and the weighted total comes last. */
export function rankingName({ queries }: sweep.Result, at: number): string {
  return at < queries.length ? t("Query {letter}", { letter: letterOf(at) }) : t("Weighted total");
}

const named = (result: sweep.Result, at: number) =>
  html`${swatch({ colour: columnColour(at) })}${result.layouts[at]?.label}`;

const signed = (n: number) => `${n > 0 ? "+" : ""}${exactly(n).replace("-", "−")}`;

export function costTable(result: sweep.Result) {
  const column = (ranking: sweep.Ranking, q: number) => ({
    label: rankingName(result, q),
    unit: "count" as const,
    cell(_: sweep.Layout, at: number) {
      const cost = ranking.costs[at];
      if (!cost) return nothing;
      const wins = ranking.winners.includes(at);
      return html`<span class=${wins ? "strong" : ""}>
          ${wins ? html`<span class="good" role="img" aria-label=${t("cheapest")}>✓</span>` : nothing}
          ${cost.gain < 0 ? html`<span class="bad" role="img" aria-label=${t("worse than the baseline")}>▲</span>` : nothing}
          <span data-cost="${at}-${q}">${exactly(cost.value)}</span>
        </span>
        <small class="working">${exactly(cost.files)} × ${exactly(result.constant)} + ${exactly(cost.amount)}</small>`;
    },
  });
  const constant = exactly(result.constant);
  const caption = result.inBytes
    ? t("Cost = files touched × {constant} + measured bytes read", { constant })
    : t("Cost = files touched × {constant} + cells read", { constant });
  return dataTable(
    result.layouts,
    [
      { label: t("Layout"), cell: (_, at) => named(result, at) },
      { label: t("Files"), unit: "count", cell: (layout) => layout.files },
      ...result.rankings.map(column),
    ],
    { caption, basis: "modelled" },
  );
}

export function winnerList(result: sweep.Result, ranking: sweep.Ranking) {
  const range = ({ from, to }: sweep.Stretch) => {
    if (to) return t("From {from} to {to}", { from: pointText(from), to: pointText(to) });
    return from.value === 0 ? t("At any constant") : t("Above {from}", { from: pointText(from) });
  };
  return dataTable(
    ranking.stretches,
    [
      { label: t("Constant"), cell: range },
      { label: t("Cheapest"), cell: ({ winners }) => winners.map((at) => html`<div>${named(result, at)}</div>`) },
    ],
    {
      caption: t("The winner in each range"),
      strong: ({ from, to }) => from.value <= result.constant && (!to || result.constant < to.value),
    },
  );
}

function dependence({ depends, gainAtZero, breakEven }: sweep.Cost): string {
  if (!depends) return t("No: the same at any constant");
  const atZero = signed(gainAtZero);
  if (!breakEven) return t("Yes: {atZero} with free files", { atZero });
  return t("Yes: {atZero} with free files, breaking even at {point}", { atZero, point: pointText(breakEven) });
}

export function gainTable(result: sweep.Result) {
  const rows = result.layouts.flatMap((_, at) =>
    result.rankings.flatMap(({ costs }, q) =>
      at !== result.baseline && costs[at] ? [{ at, q, cost: costs[at] }] : [],
    ),
  );
  if (rows.length === 0) return nothing;
  const gain = ({ cost }: (typeof rows)[number]) => {
    const text = signed(cost.gain);
    return cost.gain < 0 ? html`<span class="bad">${t("{gain}, worse", { gain: text })}</span>` : text;
  };
  return dataTable(
    rows,
    [
      {
        label: t("Layout"),
        cell: ({ at, q }) => html`<span class=${q > 0 ? "unseen" : ""}>${named(result, at)}</span>`,
      },
      { label: t("Workload"), cell: ({ q }) => rankingName(result, q) },
      { label: t("Gain"), unit: "count", cell: gain },
      { label: t("Does it depend on the constant?"), cell: ({ cost }) => dependence(cost) },
    ],
    {
      caption: t("Gains against “{layout}”", { layout: result.layouts[result.baseline]?.label ?? "" }),
      basis: "modelled",
    },
  );
}
