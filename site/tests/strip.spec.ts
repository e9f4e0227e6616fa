import { expect, test } from "./support/fixtures.ts";

test("columns win the sum, and rows win the lookup and the insert", async ({ site }) => {
  const { element, summary } = await site.widget("strip");
  const touched = (strip: number) => element.locator(".strip").nth(strip).locator(".touched");
  await expect(summary).toContainText("reads 8 blocks and the column store 2 blocks");
  await element.getByRole("checkbox", { name: "quantity" }).check();
  await expect(touched(1)).toHaveCount(4);
  await element.getByRole("radio", { name: "Look up a row" }).check();
  await expect(touched(0)).toHaveCount(1);
  await expect(touched(1)).toHaveCount(6);
  await element.getByRole("radio", { name: "Insert a row" }).check();
  await expect(summary).toContainText("writes 1 block and the column store 6 blocks");
  await expect(touched(0).locator(".needed").first()).toHaveText("1009");
});

test("another table brings its own columns and block size", async ({ site }) => {
  const widget = await site.widget("strip", { columns: "amount", block: 3 });
  await widget.element.getByText("Use another table").click();
  await widget.element.getByLabel("Table", { exact: true }).selectOption("sample:meters");
  await expect(widget.element.locator(".note.code")).toHaveText("SELECT sum(m3) FROM t");
  await expect(widget.element.getByRole("textbox", { name: "Cells per block" })).toHaveValue("7");
  await widget.set({ rows: 500 });
  await expect(widget.element.locator("#control-rows-error")).toContainText("from 1 to 24");
});
