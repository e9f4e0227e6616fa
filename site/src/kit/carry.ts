// Links that take a table, its queries and its layouts to another page of the site.
// A local file can't be put in a link. Such a link opens a new tab, which takes the file from the tab that opened it.

import { html, nothing } from "lit";
import { assetUrl } from "../assets.ts";
import { filesOf, resolveInput, setFiles } from "../engine/inputs.ts";
import type { NamedBlob } from "../engine/protocol.ts";
import { t } from "../i18n.ts";
import { toFragment } from "../page/fragment.ts";
import { formatList } from "./controls/list.ts";
import { isChinese, isHidden, isInExercise, isOnSite } from "./element.ts";
import { isFile } from "./tables/inputs.ts";

export interface Carried {
  input: string;
  read?: string;
  sample?: number;
  reader?: string;
  /** The query on show. */
  sql?: string;
  /** All the statements of a workload, each with its weight's comment. */
  queries?: string[];
  /** The first is the one that matters most. */
  layouts?: string[];
}

type Fields = Record<string, string | number | undefined>;

/** The statements as one text. A semicolon must not land in a comment. */
function workloadOf({ sql = "", queries = [] }: Carried): string {
  const all = sql.trim() === "" || queries.includes(sql) ? queries : [...queries, sql];
  const ended = (query: string) => (/--.*$/.test(query) ? `${query}\n;` : query.replace(/;?$/, ";"));
  return all.map((query) => ended(query.trim())).join("\n");
}

const PLACES = {
  compare: {
    page: "index.html",
    label: () => t("Open in the workbench"),
    attributes: ({ sample, reader, sql, queries = [], layouts = [] }: Carried): Fields => ({
      sample,
      reader,
      sql,
      queries: queries.length > 1 ? formatList(queries) : undefined,
      layouts: formatList(layouts),
    }),
  },
  advisor: {
    page: "advisor.html",
    label: () => t("Ask the advisor"),
    attributes: (carried: Carried): Fields => ({
      sample: carried.sample,
      reader: carried.reader,
      workload: workloadOf(carried),
      present: carried.layouts?.includes("input") ? undefined : carried.layouts?.[0],
    }),
  },
  anatomy: {
    page: "lessons/anatomy.html",
    label: () => t("Anatomy"),
    attributes: ({ sql, layouts }: Carried): Fields => ({ sql, layout: layouts?.[0] }),
  },
};

export type Place = keyof typeof PLACES;

/** A window that offers files to the tabs that it opens. */
type Lender = Window & { scanlabFiles?: Map<string, NamedBlob[]> };

function lend(input: string) {
  const lender = window as Lender;
  const files = filesOf(input);
  lender.scanlabFiles ??= new Map();
  if (files) lender.scanlabFiles.set(input, files);
}

/** Takes a file that a link names from the tab in which the link was followed. */
export function receiveFiles(input: string) {
  if (!isFile(input) || filesOf(input)) return;
  try {
    const files = (window.opener as Lender | null)?.scanlabFiles?.get(input);
    // A copy of the handles outlives the other tab.
    if (files) setFiles(input, structuredClone(files));
  } catch {
    // A page of another origin opened this one, and it has nothing to offer.
  }
}

/** Links to some of the site's pages. A widget on another site, or in an exercise, has none. */
export function carryLinks(host: HTMLElement, carried: Carried, places: Place[]) {
  if (isHidden(host, "links") || !isOnSite(host) || isInExercise(host)) return nothing;
  const edition = isChinese(host) ? "../zh/" : "../";
  const local = isFile(carried.input);
  return places.map((place) => {
    const { page, label, attributes } = PLACES[place];
    const all = Object.entries({ input: resolveInput(carried.input), read: carried.read, ...attributes(carried) });
    const state = Object.fromEntries(
      all.flatMap(([name, value]) => (value ? [[`${place}.${name}`, String(value)]] : [])),
    );
    return html`<a class="carry" href=${assetUrl(edition + page) + toFragment(state)} target=${local ? "_blank" : nothing}
      rel=${local ? "opener" : nothing} @click=${() => lend(carried.input)}>${label()}</a>`;
  });
}
