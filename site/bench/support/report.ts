// Formats measurements as text and as Markdown tables.

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const megabytes = (bytes: number) => `${figure(bytes / 1e6)} MB`;

/** The median with the range. */
export function spread(times: number[]): string {
  if (times.length === 0) return "failed";
  if (times.length === 1) return `${figure(median(times))} (once)`;
  return `${figure(median(times))} (${figure(Math.min(...times))}–${figure(Math.max(...times))})`;
}

export function table(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, c) => Math.max(3, ...rows.map((row) => row[c]?.length ?? 0)));
  const line = (row: string[]) => `| ${widths.map((width, c) => (row[c] ?? "").padEnd(width)).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  return rows.toSpliced(1, 0, rule).map(line).join("\n");
}
