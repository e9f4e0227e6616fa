import { expect, test } from "./support/fixtures.ts";

const DAYS = "sample:orders/2026-09-12..2026-09-14";

test("it opens on one day in 4 of 40 files, and the presets spring the traps", async ({ site }) => {
  const widget = await site.widget("bytes");
  const { element } = widget;
  const choose = async (name: string) => {
    await element.getByRole("button", { name }).click();
    await widget.ready();
  };
  await expect(element).toContainText("Folder names leave 4 of 40 files to open.");
  await choose("One order by its id");
  await expect(element).toContainText("The statistics in their footers leave 4 files to read.");
  await choose("Trap: the wrong date column");
  await expect(element).toContainText("No folder name rules out this filter, so all 40 files are opened.");
  await choose("Trap: SELECT *");
  await expect(element).toContainText("It names every column");
  await element.getByRole("checkbox", { name: "status", exact: true }).uncheck();
  await expect(element.locator(".query")).toHaveText(/^SELECT order_id, dt, .*, net_amount FROM t$/);
  await choose("Trap: folders by user_id");
  await expect(element).toContainText(/all 5,\d{3} files are opened.*the folders cost more than they save/s);
});

test("a range, more columns and other folders change the formula, and the meter confirms it", async ({ site }) => {
  const widget = await site.widget("bytes", { input: DAYS });
  const { element } = widget;
  await element.getByLabel("From", { exact: true }).fill("2026-09-12");
  await expect(element.locator(".query")).toContainText("dt = DATE '2026-09-12'");
  await element.getByLabel("To", { exact: true }).fill("2026-09-13");
  await element.getByRole("checkbox", { name: "items" }).check();
  await expect(element).toContainText("Folder names leave 8 of 12 files to open.");
  await element.getByRole("button", { name: "Remove city" }).click();
  await element.getByLabel("Check by running the query").check();
  await expect(element).toContainText("All four setups gave the same answer.");
  await expect(element.locator(".setup").last()).toContainText(/2 of 3.*footers \(2\).*chunks \(4\)/s);
  for (const row of await element.locator("tbody tr").all()) {
    const [modelled, metered] = (await row.locator("td").allTextContents()).slice(-2);
    expect(metered).toBe(modelled);
  }

  await element.getByLabel("To", { exact: true }).fill("2026-09-01");
  await expect(element.locator("#control-to-error")).toContainText("runs backwards");
  await expect(element.locator(".setup")).toHaveCount(4);
});

test("it finds folders and a filter for the user's own file", async ({ site }) => {
  const widget = await site.widget("bytes", { input: DAYS, columns: "items" });
  const rows = Array.from({ length: 90 }, (_, i) => `2025-03-0${1 + (i % 3)},${i}.5`);
  const buffer = Buffer.from(`day,"paid, net"\n${rows.join("\n")}\n`);
  await widget.element.getByLabel("Open a file").setInputFiles({ name: "own.csv", mimeType: "text/csv", buffer });
  await expect(widget.element.locator(".query")).toHaveText(
    /SELECT "paid, net" FROM t WHERE "?day"? = DATE '2025-03-02'/,
  );
  await widget.element.getByRole("checkbox", { name: "day", exact: true }).check();
  await expect(widget.element.locator(".query")).toContainText("SELECT * FROM t");
});
