import { dot, text } from "@observablehq/plot";
import type { sweep } from "../../engine/api.gen.ts";
import { lineChart } from "../../kit/chart.ts";
import { t } from "../../kit/index.ts";
import { exactly } from "./tables.ts";

/** Leaves room past the chosen constant and the last change of winner, in round steps so that the axis seldom changes. */
function axisEnd(constant: number, { stretches }: sweep.Ranking): number {
  const wanted = Math.max(constant * 1.1, (stretches.at(-1)?.from.value ?? 0) * 1.5, 500);
  const power = 10 ** Math.floor(Math.log10(wanted));
  return power * ([1, 2, 5].find((step) => step * power >= wanted) ?? 10);
}

export function costLines(result: sweep.Result, ranking: sweep.Ranking) {
  const end = axisEnd(result.constant, ranking);
  const point = (cost: sweep.Cost | undefined, x: number): [number, number] => [
    x,
    cost ? cost.amount + cost.files * x : 0,
  ];
  const crossings = ranking.stretches
    .slice(1)
    .map(({ from, winners }) => point(ranking.costs[winners[0] ?? 0], from.value));
  // A steep line would flatten the lines that matter, so it is cut off at the top.
  const ends = ranking.costs.map((cost) => point(cost, end)[1]);
  const top = Math.min(
    Math.max(...ends),
    Math.max(1.6 * Math.min(...ends), 1.15 * Math.max(...ranking.costs.map((cost) => cost.amount))),
  );
  const exit = (cost: sweep.Cost) => (cost.files > 0 ? Math.min(end, (top - cost.amount) / cost.files) : end);
  return lineChart({
    label: t("Each layout’s cost against the per-file constant. The tables give the figures."),
    x: { label: t("Per-file constant"), domain: [0, end], unit: result.inBytes ? "bytes" : "count" },
    y: { label: t("Cost"), unit: result.inBytes ? "bytes" : "count" },
    at: result.constant,
    series: ranking.costs.map((cost, at) => ({
      label: result.layouts[at]?.label ?? "",
      points: [point(cost, 0), point(cost, exit(cost))],
    })),
    marks: [
      dot(crossings, { r: 5, fill: "var(--surface)", stroke: "var(--text)" }),
      text(crossings, { text: ([x]) => exactly(x), dy: 16, fill: "var(--text)", stroke: "var(--surface)" }),
    ],
  });
}
