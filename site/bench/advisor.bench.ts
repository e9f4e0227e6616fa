// Times the advisor on 3 million flights, and checks its advice and its projection against full builds.

import { join } from "node:path";
import { expect, test } from "../tests/support/fixtures.ts";
import { chooseFile, timed } from "./support/chosen.ts";
import { publish } from "./support/publish.ts";
import { figure, megabytes, table } from "./support/report.ts";
import { ROOT, settings } from "./support/settings.ts";

const FLIGHTS = join(ROOT, "site/node_modules/vega-datasets/data/flights-3m.parquet");

const QUERIES: [weight: number, sql: string][] = [
  [5, "SELECT avg(delay) FROM t WHERE date >= TIMESTAMP '2001-03-14' AND date < TIMESTAMP '2001-03-15'"],
  [4, "SELECT avg(delay) FROM t WHERE origin = 'SFO'"],
  [
    2,
    "SELECT destination, count(*) FROM t WHERE origin = 'ORD' " +
      "AND date >= TIMESTAMP '2001-05-01' AND date < TIMESTAMP '2001-05-08' GROUP BY destination",
  ],
];

const workload = QUERIES.map(([weight, sql]) => `-- weight: ${weight}\n${sql};`).join("\n");

test("the advisor on the flights", async ({ site }) => {
  test.skip(!settings.work.test("advisor"));
  const rows = [
    ["Reader", "Advice", "Reads", "Rule of thumb", "Projected from a tenth", "First advice, s", "Proven, s"],
  ];
  for (const reader of ["", "pageindex=off"]) {
    await chooseFile(site, FLIGHTS);
    const { first, ms, result } = await timed(site, "advise", { workload, reader });
    const { layout, bytes } = result.recommended;
    const thumb = result.candidates.find((one: { roles: string[] }) => one.roles.includes("thumb"));
    let projected = 0;
    for (const [weight, sql] of QUERIES) {
      const sampled = await timed(site, "query", { sql, layout, reader, sample: 300_000 });
      projected += weight * sampled.result.extrapolated.bytes;
    }
    expect(thumb.layout).toBe("parquet codec=zstd sort=date");
    expect(thumb.bytes / bytes).toBeGreaterThanOrEqual(3);
    expect(Math.abs(projected / bytes - 1)).toBeLessThan(0.15);
    rows.push([
      reader ? `\`${reader}\`` : "Default",
      `\`${layout}\``,
      megabytes(bytes),
      `${megabytes(thumb.bytes)} (${figure(thumb.bytes / bytes)}×)`,
      `${megabytes(projected)} (${(100 * (projected / bytes - 1)).toFixed(1)}%)`,
      figure(first / 1000),
      figure(ms / 1000),
    ]);
  }
  publish("advisor", table(rows));
});
