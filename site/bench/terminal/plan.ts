// Which work is done on which files, in the terminal.

import { chosen, type Heat, queriesKeptAside, webLogQueries } from "../race/plan.ts";
import { orders, TABLES } from "../race/tables.ts";
import { settings } from "../support/settings.ts";
import { exportHeats } from "./exports.ts";

export const ROWS = settings.quick ? 1_000_000 : 10_000_000;

const WEB_LOG_FILE = `clicks-${ROWS}-duckdb-snappy.parquet`;

const PARQUET = [
  ["orders", "pyarrow-snappy"],
  ["orders", "duckdb-zstd"],
  ["text", "duckdb-snappy"],
  ["sparse", "pyarrow-snappy"],
  ["floats", "pyarrow-zstd"],
] as const;

function* queries(): Generator<Heat> {
  for (const [table, writerAndCodec] of PARQUET) {
    const file = `${table}-${ROWS}-${writerAndCodec}.parquet`;
    for (const [work, query] of Object.entries(TABLES[table]?.queries(ROWS) ?? {})) {
      yield { family: "Parquet queries", work, file, task: { kind: "query", query } };
    }
  }
  for (const work of ["sum", "few groups"] as const) {
    const query = orders(ROWS)[work];
    yield { family: "CSV queries", work: `csv ${work}`, file: `orders-${ROWS}.csv`, task: { kind: "query", query } };
  }
}

const STATISTICS = {
  median: "SELECT median(user_id) FROM t",
  correlation: "SELECT region, corr(width, site) AS r FROM t GROUP BY region ORDER BY region LIMIT 10",
  "latest user": "SELECT region, arg_max(user_id, id) AS latest FROM t GROUP BY region ORDER BY region LIMIT 10",
};

function statistics(file: string): Heat[] {
  const family = "Statistics of a web log";
  return Object.entries(STATISTICS).map(([work, sql]) => ({ family, work, file, task: { kind: "sql", sql } }));
}

function rewrites(): Heat[] {
  const family = "Rewrites";
  const file = `orders-${ROWS}-pyarrow-snappy.parquet`;
  const sort = ["store_id", "order_id"];
  return [
    { family, work: "write zstd", file, task: { kind: "write", codec: "zstd" } },
    { family, work: "sort and write", file, task: { kind: "write", codec: "snappy", sort } },
    { family, work: "write snappy", file: `orders-${ROWS}.csv`, task: { kind: "write", codec: "snappy" } },
  ];
}

export const heats: Heat[] = [
  ...queries(),
  ...webLogQueries(WEB_LOG_FILE),
  ...statistics(WEB_LOG_FILE),
  ...rewrites(),
  ...exportHeats(ROWS),
  ...queriesKeptAside(ROWS, "pyarrow-snappy"),
].filter(chosen);
