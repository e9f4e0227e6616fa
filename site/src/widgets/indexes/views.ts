import type { btree, indexes, source } from "../../engine/api.gen.ts";
import { lineChart } from "../../kit/chart.ts";
import { type Bar, bars, dataTable, format, html, legend, nothing, t } from "../../kit/index.ts";

/** The bytes that the plan read, tree by tree, beside those of a full scan. */
export function readBars({ scan, fullScan }: indexes.QueryResult, plan: source.Plan) {
  const [table, ...secondary] = plan.trees;
  const sum = (pages: (tree: source.TreePages) => number, trees: source.TreePages[]) =>
    trees.reduce((all, tree) => all + pages(tree), 0);
  const kinds = [
    { label: t("Inner pages"), fate: "metadata" as const, value: sum((tree) => tree.inner, plan.trees) },
    { label: t("Leaves of indexes"), colour: "var(--column-1)", value: sum((tree) => tree.leaves, secondary) },
    { label: t("Leaves of the table"), fate: "needed" as const, value: table?.leaves ?? 0 },
    { label: t("Read only to price other paths"), fate: "unneeded" as const, value: plan.probePages },
  ];
  const list: Bar[] = [
    { label: t("This plan"), value: scan.pages.read, parts: kinds, note: t("pages"), strong: true },
    { label: t("Full scan"), value: fullScan.pages, fate: "needed", note: t("pages") },
  ];
  return html`${bars(list)}${legend(kinds.map((kind) => ({ ...kind, label: `${kind.label}: ${format.count(kind.value)}` })))}`;
}

export type Measure = "cost" | "bytes" | "requests";

export function sweepChart({ points }: indexes.Selectivity, measure: Measure, label: string) {
  const line = (name: string, way: "index" | "scan" | "parquet") => ({
    label: name,
    dots: true,
    points: points.map((point): [number, number] => [point.share, point[way][measure]]),
  });
  const series = [line(t("By the index"), "index"), line(t("Full scan"), "scan")];
  return lineChart({
    label,
    x: { label: t("Share of the rows wanted"), unit: "percent", log: true },
    y: { label, unit: measure === "bytes" ? "bytes" : "count", log: true },
    series: measure === "cost" ? series : [...series, line("Parquet", "parquet")],
  });
}

export function sweepTable({ points }: indexes.Selectivity, measure: Measure, caption: string) {
  const unit = measure === "bytes" ? "bytes" : "count";
  const table = dataTable(
    points,
    [
      { label: t("Share of the rows wanted"), cell: (point) => format.percent(point.share) },
      { label: t("Rows"), cell: (point) => point.rows, unit: "count" },
      { label: t("By the index"), cell: (point) => point.index[measure], unit },
      { label: t("Full scan"), cell: (point) => point.scan[measure], unit },
      { label: "Parquet", cell: (point) => point.parquet[measure] || "–", unit },
    ],
    { caption, basis: measure === "cost" ? "modelled" : "measured" },
  );
  return html`<p class="help">${t("The narrowest query:")} <code>${points[0]?.sql ?? nothing}</code></p>
    <details><summary>${t("The sweep as a table")}</summary>${table}</details>`;
}

export function upkeepTable(trees: btree.Upkeep[]) {
  return dataTable(
    trees,
    [
      { label: t("Tree"), cell: (tree) => tree.name },
      { label: t("Size"), cell: (tree) => tree.bytes, unit: "bytes" },
      { label: t("Page writes per insert"), cell: (tree) => tree.insertWrites, unit: "number" },
      { label: t("Page writes per update"), cell: (tree) => tree.updateWrites, unit: "number" },
      { label: t("Different pages changed by all the inserts"), cell: (tree) => tree.insertPages, unit: "count" },
    ],
    { caption: t("{n} inserts, then as many updates", { n: trees[0]?.changes ?? 0 }), basis: "measured" },
  );
}
