import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.ts";

test("ORC reads its indexes only for a filter, and its Bloom filters leave one stride", async ({ site }) => {
  const widget = await site.widget("orc");
  const rowIndex = widget.element.getByRole("cell", { name: /row index/ });
  await expect(rowIndex).not.toContainText(/index\s*0 B read/);
  await widget.element.getByRole("button", { name: "Every row" }).click();
  await expect(rowIndex).toContainText(/index\s*0 B read/);
  await widget.set({ sql: "SELECT * FROM t WHERE synthetic_id = 123456", sort: "shuffle" });
  await expect(widget.element).toContainText("4 of 4 stripes read; 216,000 rows examined");
  await widget.element.getByLabel("Bloom filter on").selectOption("synthetic_id");
  await expect(widget.element).toContainText("1 of 4 stripes read; 10,000 rows examined");
  await expect(widget.figure("agree")).toHaveText("yes");
});

test("the lesson's widget takes another table", async ({ site }) => {
  const widget = await site.widget("orc", { input: "sample:meters", codec: "gzip" });
  await expect(widget.figure("agree")).toHaveText("yes");
});

test("a file that pyarrow wrote is queried in the browser, in the time zone that it names", async ({ site }) => {
  const file = readFileSync(new URL("../../core/engine/format/orc/testdata/none.orc", import.meta.url));
  // Central Europe had the same offset in 1970 as in 2015, but it takes the zone's rules to know that.
  file.write("CET", file.lastIndexOf("GMT"));
  await site.page.goto(`${site.url}notices.txt`);
  const { rows } = await site.page.evaluate(
    async (given) => {
      const input = new File([new Uint8Array(given.bytes)], "theirs.orc");
      const sql = "SELECT word, record.tags, moment FROM t WHERE id = 702";
      return (await import(given.script)).query({ input, sql });
    },
    { bytes: [...file], script: `${site.url}scanlab.js` },
  );
  // In that zone the stored time is an instant of 1969, to which ORC's writers add a second. Java reads it so too.
  expect(rows).toEqual([["w914", '["a",null]', "1969-12-31 23:59:59.500000200"]]);
});
