import { expect, test } from "./support/fixtures.ts";

test("it opens on the published table, and the winner changes past 400", async ({ site }) => {
  const widget = await site.widget("sweep");
  const costs = widget.element.locator("[data-cost]");
  await expect(costs).toHaveText(["15,520", "15,520", "31,040", "4,520", "4,520", "9,040", "520", "5,720", "6,240"]);
  await expect(widget.element).toContainText("−1,200, worse");
  await widget.set({ constant: 400 });
  await expect(widget.summary).toContainText("there is a tie");
  await widget.set({ constant: 401 });
  await expect(widget.summary).toContainText(
    "“Columns, one file” is cheapest, but only because the constant is above 400",
  );
  await widget.element.getByRole("radio", { name: "Query A" }).check();
  await expect(widget.element).toContainText("“Columns, by period” is cheapest, whatever the constant.");
});

test("weights, layouts and the unit can be edited", async ({ site }) => {
  const widget = await site.widget("sweep");
  const { element } = widget;
  const weight = element.getByRole("group", { name: "Query B" }).getByLabel("Weight");
  await weight.fill("3");
  await weight.blur();
  await expect(widget.summary).toContainText("below 400/3");
  await element.getByRole("button", { name: "Add a layout" }).click();
  await element.getByRole("textbox", { name: "Layout 4" }).fill("parquet partition=period,type");
  await expect(element.getByRole("row", { name: /Columns, by period, type 22/ })).toBeVisible();
  await element.getByRole("radio", { name: "Measured bytes" }).check();
  await expect(element).toContainText("measured bytes read");
});

test("a bad constant, weight or query gets a message beside it", async ({ site }) => {
  const widget = await site.widget("sweep");
  const b = widget.element.getByRole("group", { name: "Query B" });
  await b.getByLabel("Weight").fill("often");
  await b.getByLabel("Weight").blur();
  await expect(b.locator(".error")).toContainText("often");
  await b.getByLabel("Weight").fill("1");
  await b.getByRole("textbox", { name: "Query B" }).fill("SELECT regoin FROM t");
  await b.getByRole("button", { name: "Use region" }).click();
  await widget.ready();
  const mistakes = { "": "is not a number", "-1": "from 0 to", "1e99": "from 0 to", many: "is not a number" };
  for (const [constant, text] of Object.entries(mistakes)) {
    await widget.set({ constant });
    await expect(widget.element.locator("#control-constant-error")).toContainText(text);
  }
});

test("a weight is read as it was meant", async ({ site }) => {
  const widget = await site.widget("sweep");
  const weight = widget.element.getByRole("group", { name: "Query B" }).getByLabel("Weight");
  await weight.fill("1,5");
  await expect(widget.element.locator('[data-cost="0-2"]')).toHaveText("38,800");
  await weight.fill("1/3");
  await expect(widget.summary).toContainText("below 1,200");
  await expect(weight).toHaveValue("1/3");
});

test("on a phone the deciding column is in view, and a wider table says that it has more", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  const widget = await site.widget("sweep");
  await expect(widget.element.locator('[data-cost="2-2"]')).toBeInViewport({ ratio: 1 });
  const gains = widget.element.getByRole("group", { name: /^Gains against/ });
  await expect(gains).toHaveAttribute("data-more", "More columns →");
  await gains.evaluate((box) => box.scrollBy(1000, 0));
  await expect(gains).toHaveAttribute("data-more", "");
});

test("a link's baseline holds among the default layouts", async ({ site }) => {
  const widget = await site.widget("sweep", { baseline: "csv" });
  await expect(widget.element).toContainText("Gains against “Rows, one file”");
});
