import type * as Scanlab from "../src/scanlab.ts";
import { expect, test } from "./support/fixtures.ts";
import { openHost } from "./support/host.ts";

test("a downloaded zip opens again, on a new page and across workers", async ({ site, page }) => {
  const sql = "SELECT region, count(*) FROM t GROUP BY region ORDER BY region";
  const api = () => page.evaluateHandle<typeof Scanlab, string>((url) => import(url), "/book/scanlab/scanlab.js");
  await openHost(site, "");
  const { bytes, rows } = await (await api()).evaluate(async ({ write, query }, sql) => {
    const { files } = await write({ input: "sample:meters", layout: "parquet partition=region", zip: true });
    const { rows } = await query({ input: "sample:meters", sql });
    const zip = new Blob(files.map(({ blob }: { blob: Blob }) => blob));
    return { bytes: new Uint8Array(await zip.arrayBuffer()), rows };
  }, sql);
  expect(rows.length).toBeGreaterThan(1);

  await page.reload();
  for (const workers of [1, 2]) {
    const answer = await (await api()).evaluate(
      ({ query }, { bytes, sql, workers }) => query({ input: new File([bytes], "table.zip"), sql, workers }),
      { bytes, sql, workers },
    );
    expect(answer.rows).toEqual(rows);
  }
});
