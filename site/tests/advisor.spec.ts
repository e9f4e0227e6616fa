import { readFileSync } from "node:fs";
import type { Locator } from "@playwright/test";
import { expect, type Site, test } from "./support/fixtures.ts";

async function saved(site: Site, button: string) {
  const [download] = await Promise.all([
    site.page.waitForEvent("download"),
    site.page.getByRole("button", { name: button }).click(),
  ]);
  return readFileSync(await download.path());
}

const recommended = ({ element }: { element: Locator }) => element.getByRole("row", { name: /Recommended/ });

test("the advice can be taken away as files, a script and a record", async ({ site }) => {
  await site.open("advisor.html");
  const widget = site.find("advisor");
  await expect(widget.summary).toContainText(/times less\./);
  await expect(recommended(widget)).toContainText("sort=");
  await expect(widget.element.getByRole("row", { name: /Rule of thumb/ })).toContainText("sort=dt");
  expect((await saved(site, "The files")).subarray(0, 4).toString()).toBe("PAR1");
  expect((await saved(site, "Decision record (Markdown)")).toString()).toContain("| `count(*)` | 44772 |");
  expect(JSON.parse((await saved(site, "Decision record (JSON)")).toString()).record.rollBack).toHaveLength(2);
  await site.page.getByRole("button", { name: "Script for DuckDB" }).click();
  await expect(widget.element.getByText(/predicted to read/)).toBeVisible();
  expect((await saved(site, "Save write_duckdb.sql")).toString()).toContain("ORDER BY");
});

test("the advice follows the workload, the objective and the pins", async ({ site }) => {
  const workload = "SELECT * FROM t WHERE period = '2026-07'";
  const widget = await site.widget("advisor", { input: "sample:meters", workload, effort: "quick", constant: 1e9 });
  await expect(widget.summary).toContainText("Keep what you have");
  await widget.element.getByLabel("What to minimise").selectOption("bytes");
  await expect(recommended(widget)).toContainText("period");
  await widget.set({ pin: "codec=lz4" });
  await expect(recommended(widget)).toContainText("codec=lz4");
  await widget.set({ "table-rows": 220_000 });
  await expect(widget.element.locator(".badge.extrapolated").first()).toBeVisible();
  await widget.set({ workload: `${workload};\nSELECT m4 FROM t` });
  await expect(widget.error.locator("mark")).toHaveText("m4");
});

test("a weight may have a decimal comma, or be a fraction", async ({ site }) => {
  const workload = "-- weight: 1,5\nSELECT sum(m3) FROM t;\n-- weight: 1/3\nSELECT max(m3) FROM t";
  const widget = await site.widget("advisor", { input: "sample:meters", workload, effort: "quick" });
  const { queries } = JSON.parse((await saved(site, "Decision record (JSON)")).toString());
  expect(queries.map(({ weight }: { weight: number }) => weight)).toEqual([1.5, expect.closeTo(1 / 3, 12)]);
  await expect(widget.element).not.toContainText(/\d{12}/);
});

test("a long search shows its results so far, and can be cancelled", async ({ site }) => {
  const widget = await site.widget("advisor");
  await widget.element.getByLabel("Table", { exact: true }).selectOption("sample:orders");
  await expect(widget.summary).toContainText("It has yet to be built", { timeout: 60_000 });
  await widget.element.getByRole("button", { name: "Cancel" }).click();
  await expect(widget.element.getByText("Cancelled.")).toBeVisible();
});

test("the bill follows its prices and the table's size", async ({ site }) => {
  const widget = await site.widget("bill", {
    layouts: "parquet sort=order_date",
    runs: 1000,
    "get-price": 0,
    "put-price": 0,
  });
  await expect(widget.summary).toContainText("costs $0.05. That is for 1,000 runs. Each run reads");
  await widget.set({ "athena-price": 10, layouts: "csv", "table-rows": 21_600_000 });
  await expect(widget.summary).toContainText(/costs \$11\.\d\d\./);
  await widget.set({ "table-rows": 5 });
  await expect(widget.error).toContainText("216,000");
});

test("the workbench bills the layouts on show", async ({ site }) => {
  const widget = await site.widget("compare", { layouts: "csv; heap" });
  await widget.element.getByText("The bill on Athena, BigQuery and S3").click();
  await widget.element.locator("scanlab-bill").scrollIntoViewIfNeeded();
  await expect((await site.find("bill").ready()).summary).toContainText("“heap” costs least");
});
