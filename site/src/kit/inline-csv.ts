// A small table that is written inside a widget's element.

import { addFiles } from "../engine/index.ts";

const inlineInputs = new Map<string, string>();

/** The CSV that is written inside an element, less the indentation of the page's source. */
export function inlineCsv(host: HTMLElement): string | undefined {
  const text = host.querySelector(':scope > script[type="text/csv"], :scope > [data-csv]')?.textContent;
  const lines = text?.replace(/^\s*\n|\s+$/g, "").split("\n");
  const indent = /^[ \t]*/.exec(lines?.[0] ?? "")?.[0] ?? "";
  return lines?.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n");
}

/** That CSV as the name of an input. */
export function inlineInput(host: HTMLElement): string | undefined {
  const csv = inlineCsv(host);
  if (csv && !inlineInputs.has(csv)) inlineInputs.set(csv, addFiles([new File([`${csv}\n`], "inline.csv")]));
  return csv && inlineInputs.get(csv);
}
