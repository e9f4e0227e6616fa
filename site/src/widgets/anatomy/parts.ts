// What the views of a file share: the way to the chosen part, and how a part is painted.

import type { anatomy, Inspection } from "../../engine/api.gen.ts";
import { columnColour, type Fate } from "../../kit/index.ts";

export type FilePart = anatomy.FilePart;

/** Where the dump starts, if not at the chosen part, and the bytes to point out in it. */
export interface Place {
  from?: number;
  marked?: { offset: number; length: number };
}

/** One file on show, and what a click in it does. */
export interface Pane {
  file: Inspection;
  /** Names it among two. */
  title: string;
  marked?: Place["marked"];
  /** Takes a part's path, or @ and an offset. */
  choose(at: string, place?: Place): void;
}

/** Whether a part is the one at a path, or lies on the way to it. */
export const leadsTo = (part: FilePart, at: string) => part.at === "" || `${at}.`.startsWith(`${part.at}.`);

/** The parts from the file down to the chosen one. */
export function trail({ file, at }: Inspection): FilePart[] {
  const parts: FilePart[] = [];
  for (let part = file as FilePart | undefined; part; part = part.parts?.find((inner) => leadsTo(inner, at))) {
    parts.push(part);
  }
  return parts;
}

export const holds = (range: Place["marked"], offset: number) =>
  range !== undefined && offset >= range.offset && offset < range.offset + range.length;

export const chosen = (file: Inspection) => trail(file).at(-1) as FilePart;

const METADATA = ["header", "footer", "index", "bloom", "field"];

/** What a part holds: one column's values, whole rows, metadata or nothing. */
export function contentOf(part: FilePart): "column" | "rows" | "meta" | "unused" {
  if (part.kind === "unused") return "unused";
  if (METADATA.includes(part.kind)) return "meta";
  return part.column >= 0 ? "column" : "rows";
}

export function colour(part: FilePart): string {
  const colours = { rows: "var(--line-strong)", meta: "var(--metadata)", unused: "var(--skipped)" };
  const kind = contentOf(part);
  return kind === "column" ? columnColour(part.column) : colours[kind];
}

/** The shares of a part's bytes that met each fate. */
export function fates({ reading, length }: FilePart): { fate: Fate; share: number }[] {
  const all: Fate[] = ["needed", "unneeded", "metadata", "skipped"];
  return reading
    ? all.filter((fate) => reading[fate] > 0).map((fate) => ({ fate, share: reading[fate] / length }))
    : [];
}
