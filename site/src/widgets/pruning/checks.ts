import type { pruning } from "../../engine/api.gen.ts";
import { type Basis, badge, bars, dataTable, format, html, legend, nothing, t } from "../../kit/index.ts";

export const redesigns = [
  { value: "drop", label: t("Drop unused columns") },
  { value: "shuffle", label: t("Skip the sort") },
  { value: "unfiltered", label: t("Compare with no filter") },
  { value: "timing", label: t("Quote the speed-up as a saving") },
  { value: "rewrite", label: t("Tidy up old values") },
];

export function costBars({ layouts, unfiltered }: pruning.ReconcileResult) {
  const list = [...layouts, unfiltered].map(({ name, run }) => ({
    label: name,
    value: run.dataBytes + run.metadataBytes,
    parts: [
      { value: run.dataBytes, fate: "needed" as const },
      { value: run.metadataBytes, fate: "metadata" as const },
    ],
  }));
  return html`${bars(list, { unit: "bytes" })}${legend([
    { fate: "needed", label: t("Data read") },
    { fate: "metadata", label: t("Metadata read") },
  ])}`;
}

export function reconciliation({ layouts, unfiltered, totals, method }: pruning.ReconcileResult) {
  const time = {
    label: t("Time"),
    unit: "millis" as const,
    cell: ({ millis }: pruning.Reconciled) => millis && format.timing(millis),
  };
  const costs = dataTable(
    [...layouts, unfiltered],
    [
      { label: t("Layout"), cell: ({ name }) => name },
      {
        label: t("Row groups read"),
        unit: "count",
        cell: ({ run }) =>
          run.layout.startsWith("csv") ? "–" : t("{part} of {whole}", { part: run.groupsRead, whole: run.groups }),
      },
      { label: t("Rows examined"), unit: "count", cell: ({ run }) => run.rowsExamined },
      { label: t("Data read"), unit: "count", cell: ({ run }) => run.dataBytes },
      { label: t("Metadata read"), unit: "count", cell: ({ run }) => run.metadataBytes },
      { label: t("Answer"), unit: "count", cell: ({ run }) => run.answer },
      ...(method ? [time] : []),
    ],
    { caption: t("Bytes read"), basis: "measured" },
  );
  const checks = [
    ...totals.map((name, i) => ({ name, cells: layouts.map((layout) => layout.totals[i]) })),
    { name: t("Checksum of the rows"), cells: layouts.map((layout) => layout.checksum) },
  ];
  type Check = (typeof checks)[number];
  const same = ({ cells }: Check) =>
    new Set(cells).size === 1
      ? html`<span class="good">✓ ${t("yes")}</span>`
      : html`<span class="bad">✗ ${t("no")}</span>`;
  const controls = dataTable(
    checks,
    [
      { label: t("Control total"), cell: ({ name }) => name },
      { label: t("Agree"), cell: same },
      ...layouts.map(({ name }, i) => ({ label: name, unit: "count" as const, cell: ({ cells }: Check) => cells[i] })),
    ],
    { caption: t("Read back from each layout's files"), basis: "measured" },
  );
  return html`${costs}${method ? html`<p class="quiet">${method}</p>` : nothing}${controls}`;
}

export const outcomeOf = ({ passed }: pruning.RedesignResult) =>
  passed ? t("The check passes.") : t("But the check fails.");

export function redesignView({ check, verdict, passed, sides, evidence, method }: pruning.RedesignResult) {
  const side = (label: string, i: number) => ({
    label,
    unit: "count" as const,
    cell: ({ values, fails }: pruning.Evidence) =>
      html`<span class="evidence ${fails ? "bad" : ""}">${values[i]}</span>`,
  });
  const name = ({ name, fails, basis }: pruning.Evidence) =>
    html`${fails ? html`<span class="bad" role="img" aria-label=${t("fails")}>✗</span>` : nothing} ${name}
      ${basis === "measured" ? nothing : badge(basis as Basis)}`;
  return html`<p><span class="strong">${t("The check.")}</span> ${check}</p>
    <p class="note ${passed ? "good" : "bad"}">${verdict}</p>
    ${dataTable(evidence, [{ label: t("Figure"), cell: name }, ...sides.map(side)], { caption: t("Evidence"), basis: "measured" })}
    ${method ? html`<p class="quiet">${method}</p>` : nothing}`;
}
