import { expect, test } from "./support/fixtures.ts";

test("a value leads to its bits, and bits lead back to their value", async ({ site }) => {
  const widget = await site.widget("encodings");
  const { element } = widget;
  await element.getByLabel("Values", { exact: true }).first().fill("100, 103, 105, 104");
  await element.getByLabel("Value order").focus();
  await expect(widget.figure("type")).toHaveText("int32");
  await element.getByRole("radio", { name: "delta" }).check();
  await element.getByRole("button", { name: "105 +2" }).click();
  await expect(element.locator(".piece.now")).toHaveText("011");
  await expect(element.locator(".told")).toContainText("a step of +2, which gives 105");
  await element.getByRole("button", { name: "105 +2" }).press("ArrowRight");
  await expect(element.locator(".told")).toContainText("which gives 104");
  await expect(element.locator('.values button[tabindex="0"]')).toHaveCount(1);
  await element.getByText("100", { exact: true }).last().click();
  await expect(element.getByRole("button", { name: "103 +3" })).toHaveAttribute("aria-pressed", "true");
  await element.getByRole("button", { name: "Previous step" }).click();
  await expect(element.locator(".told")).toContainText("Padding");
});

test("the sales columns give the published arithmetic", async ({ site }) => {
  const widget = await site.widget("encodings", { input: "sample:sales" });
  const row = (name: RegExp) => widget.element.getByRole("row", { name });
  await expect(row(/each word with a terminator/)).toContainText("216,017");
  await widget.element.getByLabel("Column", { exact: true }).selectOption("order_date");
  await expect(row(/for each run/)).toContainText("1,472");
  await expect(row(/each difference/)).toContainText("432,002");
  await expect(row(/4 bytes per value/)).toContainText("864,000");
});

test("a dictionary falls back at a low limit and fits at a high one", async ({ site }) => {
  const widget = await site.widget("encodings");
  await widget.element.getByRole("button", { name: "Dictionary fallback" }).click();
  await expect(widget.summary).toContainText("fall back to plain");
  await widget.element.getByLabel("Dictionary limit").fill("64KB");
  await expect(widget.summary).toContainText("covers the whole chunk");
});

test("picking a file forgets the column of the table before, and its text stays text", async ({ site }) => {
  const widget = await site.widget("encodings", { input: "sample:sales", column: "order_date" });
  const buffer = Buffer.from("tag\n<b>x</b>\n<b>x</b>\ny\n");
  await widget.element.getByLabel("Open a file").setInputFiles({ name: "tags.csv", mimeType: "text/csv", buffer });
  await expect(widget.figure("distinct")).toHaveText("2");
  await expect(widget.element.locator(".values > button").first()).toContainText("<b>x</b>");
});

test("bad values and limits get a message beside their control, and the result stays", async ({ site }) => {
  const widget = await site.widget("encodings");
  await widget.set({ values: " " });
  await expect(widget.element.locator("#control-values-error")).toContainText("Type some values");
  await widget.set({ values: "1, x", type: "int32" });
  await expect(widget.element.locator("#control-values-error")).toContainText("not of type int32");
  await widget.set({ type: "", "dictionary-limit": "lots" });
  await expect(widget.element.locator("#control-dictionary-limit-error")).toContainText("not a size");
  await expect(widget.figure("best")).toHaveText("dictionary");
});

test("a file with doubtful dates offers a way to read them", async ({ site }) => {
  const widget = await site.widget("encodings");
  const buffer = Buffer.from("day\n01/02/2026\n02/02/2026\n");
  await widget.element.getByLabel("Open a file").setInputFiles({ name: "days.csv", mimeType: "text/csv", buffer });
  await widget.element.getByRole("button", { name: "Use dates=dmy" }).click();
  await expect(widget.element.locator(".values > button").first()).toContainText("2026-02-01");
});
