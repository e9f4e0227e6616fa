// The table of where a file's bytes go.

import type { Inspection } from "../../engine/api.gen.ts";
import { columnColour, dataTable, html, t } from "../../kit/index.ts";
import type { TableColumn } from "../../kit/table.ts";
import { swatch } from "./details.ts";
import type { Pane } from "./parts.ts";

/** How many columns the account lists; the largest are kept. */
const LISTED = 30;

/** What a column, or another kind of content, takes of one file. */
interface Share {
  label: string;
  fill: string;
  bytes: number;
  column?: string;
  encodings?: string[];
  /** The path of a part that holds some of it. */
  path?: string;
}

/** A row of the table. Each list has an entry for each file. */
export interface Line {
  label: string;
  fill?: string;
  column?: string;
  bytes: number[];
  encodings: string[];
  paths: string[];
}

function sharesOf({ account, columns }: Inspection): Share[] {
  if (!account) return [];
  const { paths } = account;
  const ofColumns = columns.map(({ name }, at) => ({
    label: name,
    column: name,
    fill: columnColour(at),
    bytes: account.columns[at] ?? 0,
    encodings: account.encodings[at],
    path: paths.columns[at],
  }));
  ofColumns.sort((a, b) => b.bytes - a.bytes);
  const rest = ofColumns.slice(LISTED).reduce((sum, { bytes }) => sum + bytes, 0);
  return [
    ...ofColumns.slice(0, LISTED),
    { label: t("All smaller columns"), fill: "var(--line-strong)", bytes: rest },
    { label: t("Between values"), fill: "var(--line-strong)", bytes: account.framing },
    { label: t("Indexes and filters"), fill: "var(--metadata)", bytes: account.indexes, path: paths.indexes },
    { label: t("Headers and footers"), fill: "var(--metadata)", bytes: account.metadata, path: paths.metadata },
    { label: t("Unused"), fill: "var(--skipped)", bytes: account.unused, path: paths.unused },
  ].filter(({ bytes }) => bytes > 0);
}

/** The largest in the first file comes first. */
function linesOf(files: Inspection[]): Line[] {
  const lines = new Map<string, Line>();
  for (const [side, file] of files.entries()) {
    for (const { label, fill, column, bytes, encodings = [], path = "" } of sharesOf(file)) {
      const key = column === undefined ? label : `column ${column}`;
      const line = lines.get(key) ?? { label, fill, column, bytes: files.map(() => 0), encodings: [], paths: [] };
      line.bytes[side] = (line.bytes[side] ?? 0) + bytes;
      line.encodings[side] = encodings.join(", ");
      line.paths[side] = path;
      lines.set(key, line);
    }
  }
  const larger = (a: Line, b: Line, side: number) => (b.bytes[side] ?? 0) - (a.bytes[side] ?? 0);
  return [...lines.values()].sort((a, b) => larger(a, b, 0) || larger(a, b, 1));
}

/** Where the bytes of one file go, or of two side by side. `actionOf` gives what a click on a line does, if anything. */
export function account(panes: Pane[], actionOf: (line: Line) => (() => void) | undefined) {
  const lines = linesOf(panes.map(({ file }) => file));
  const whole: Line = {
    label: t("The whole file"),
    bytes: panes.map(({ file }) => file.size),
    encodings: [],
    paths: [],
  };
  const name = (line: Line) => {
    const text = line.fill ? html`${swatch(line.fill)}${line.label}` : line.label;
    const show = actionOf(line);
    return show
      ? html`<button type="button" class="plain" title=${t("Show in the file")} @click=${show}>${text}</button>`
      : text;
  };
  const columns: TableColumn<Line>[] = [{ label: t("Content"), cell: name }];
  for (const [side, { file, title }] of panes.entries()) {
    columns.push(
      { label: panes.length > 1 ? title : t("Bytes"), unit: "bytes", cell: ({ bytes }) => bytes[side] },
      { label: t("Share"), unit: "percent", cell: ({ bytes }) => (bytes[side] ?? 0) / file.size },
    );
    if (!lines.some(({ encodings }) => encodings[side])) continue;
    columns.push({
      label: t("Encodings"),
      cell: ({ encodings }) => html`<span class="encodings quiet">${encodings[side]}</span>`,
    });
  }
  const options = {
    caption: t("Where the bytes go"),
    basis: "measured",
    strong: (line: Line) => line === whole,
  } as const;
  return html`<div class="account">${dataTable([...lines, whole], columns, options)}</div>`;
}
