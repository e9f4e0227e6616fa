import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.ts";

test("a lookup reads 5 pages at 8 entries, and 3 at 64", async ({ site }) => {
  const tree = await site.widget("btree");
  await expect(tree.figure("reads")).toHaveText("5");
  await expect(tree.element.locator(".page.read")).toHaveCount(5);
  await tree.set({ entries: 64 });
  await expect(tree.figure("reads")).toHaveText("3");
  await expect(tree.element.locator(".key.marked")).toHaveText("4158971");
  await tree.element.getByLabel("Find", { exact: true }).fill("A1024");
  await expect(tree.summary).toContainText("pickup code, not an order id");
});

test("a pasted list can be stepped through, deleted from and undone", async ({ site }) => {
  const tree = await site.widget("btree", { start: "empty", entries: 3, find: "" });
  const button = (name: string) => tree.element.getByRole("button", { name, exact: true });
  const keys = tree.element.getByLabel("Keys to insert or delete");
  const leaves = tree.element.locator(".key.leaf");
  await keys.fill("pear\n10\n9\nfig");
  await button("Insert").click();
  await expect(leaves).toHaveText(["9", "10", "fig", "pear"]);
  await button("Step back").click();
  await button("Step back").click();
  await expect(tree.summary).toContainText("now too full");
  await expect(tree.figure("height")).toHaveText("1");
  await button("Step forward").click();
  await expect(tree.summary).toContainText("new root");
  await keys.fill("9");
  await button("Delete").click();
  await expect(tree.summary).toContainText("1 merge");
  await button("Undo").click();
  await expect(leaves).toHaveCount(4);
});

test("a refused action shows beside its box and stays out of the history", async ({ site }) => {
  const tree = await site.widget("btree", { start: "20" });
  await tree.element.getByLabel("How many keys").fill("many");
  await tree.element.getByRole("button", { name: "Insert random" }).click();
  await expect(tree.element.locator("#control-actions-error")).toContainText("from 1 to 200,000");
  await tree.element.getByLabel("How many keys").fill("500");
  await tree.element.getByRole("button", { name: "Insert random" }).click();
  await expect(tree.figure("keys")).toHaveText("520");
  await expect(tree.element).toHaveAttribute("actions", "random 500");
});

test("playing runs through the steps and ends on the outcome", async ({ site }) => {
  const tree = await site.widget("btree", { entries: 128 });
  await tree.element.getByRole("button", { name: "Play the steps" }).click();
  await expect(tree.figure("reads")).toHaveText("1");
  await expect(tree.summary).toContainText("Found 4158971");
  await expect(tree.element).not.toHaveAttribute("step");
});

test("a million keys are folded, and a fold opens", async ({ site }) => {
  const tree = await site.widget("btree", { start: 1_000_000, entries: 128, find: 10 });
  await expect(tree.figure("leaves")).toHaveText("7,813");
  await tree.element.getByRole("button", { name: "7,811 pages, folded away" }).press("Enter");
  await expect(tree.element.locator(".key.leaf").first()).toHaveText("5000970");
});

test("ascending keys fill pages only with a split at the end", async ({ site }) => {
  const tree = await site.widget("btree", { start: "empty", entries: 16, actions: "ascending 1600", find: "" });
  await expect(tree.figure("leaf-fill")).toHaveText("50%");
  await tree.set({ pack: "on" });
  await expect(tree.figure("leaf-fill")).toHaveText("100%");
});

test("the saved picture stands alone, and a key stays text", async ({ site, page }) => {
  const tree = await site.widget("btree", { start: "empty", actions: "insert 1, <b>&", find: "" });
  const download = page.waitForEvent("download");
  await tree.element.getByRole("button", { name: "Save as SVG" }).click();
  const text = await readFile(await (await download).path(), "utf8");
  expect(text).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(text).toContain("&lt;b&gt;&amp;</text>");
  expect(text).not.toMatch(/var\(|class=/);
});

test("the height calculator gives the published figures, and names what does not fit", async ({ site }) => {
  const height = await site.widget("height");
  for (const [name, value] of Object.entries({
    "rows-per-leaf": "76",
    "fan-out": "960",
    leaves: "55,485",
    levels: "3",
  })) {
    await expect(height.figure(name)).toHaveText(value);
  }
  await expect(height.element).toContainText("58 pages");
  await expect(height.summary).toContainText("23 levels");
  await height.set({ rows: "1e15", "page-bytes": 4096, "row-bytes": 100, "key-bytes": 20, fill: 0.5 });
  await expect(height.figure("leaves")).toHaveText("50,000,000,000,000");
  await expect(height.figure("levels")).toHaveText("8");
  await height.set({ "row-bytes": 3000 });
  await expect(height.element.locator("#control-row-bytes-error")).toContainText("does not fit");
});
