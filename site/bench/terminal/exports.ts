// The orders in the kinds of file that people export, and the work on them.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Heat } from "../race/plan.ts";
import { interopPython, makeFiles } from "../support/files.ts";
import { ROOT } from "../support/settings.ts";

export const EXPORTS = "Exports, with a fifth of the rows";

const GROUPED = "SELECT platform, count(*) AS n, sum(items) AS total FROM t GROUP BY platform ORDER BY platform";
const BY_FIELD = "SELECT place.city AS city, count(*) AS n FROM t GROUP BY 1 ORDER BY 1";
const WORK: [work: string, file: string, sql: string][] = [
  ["few groups", "zoned.csv", GROUPED],
  ["few groups", "zoned.csv.gz", GROUPED],
  ["few groups", "flat.jsonl", GROUPED],
  ["few groups", "parts", GROUPED],
  ["lookup", "parts", "SELECT items, city FROM t WHERE order_id = 3576749"],
  ["by a field", "nested.jsonl", BY_FIELD],
  ["by a field", "nested.parquet", BY_FIELD],
  ["in a list", "nested.parquet", "SELECT count(*) FROM t WHERE array_contains(numbers, 311)"],
];

const folderOf = (rows: number) => `exports-${rows / 5}`;

export const exportHeats = (rows: number): Heat[] =>
  WORK.map(([work, file, sql]) => ({
    family: EXPORTS,
    work,
    file: `${folderOf(rows)}/${file}`,
    task: { kind: "sql", sql },
  }));

/** Makes the files of those heats, beside the others, unless they are up to date. */
export function makeExports(rows: number) {
  const source = `orders-${rows}-duckdb-zstd.parquet`;
  const files = makeFiles([source]);
  const words = [join(files, source), String(rows / 5), join(files, folderOf(rows))];
  execFileSync(interopPython(), [join(ROOT, "site/bench/terminal/exports.py"), ...words], { stdio: "inherit" });
}
