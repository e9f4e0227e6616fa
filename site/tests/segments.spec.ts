import { expect, test } from "./support/fixtures.ts";

test("the ninth record halves eight slots and doubles the blocks", async ({ site }) => {
  const widget = await site.widget("segments", { rows: 7, slots: 8 });
  const append = widget.element.getByRole("button", { name: "Append a record" });
  await append.click();
  await expect(widget.figure("slots-used")).toHaveText("8 of 8");
  await append.click();
  await expect(widget.figure("slots-used")).toHaveText("5 of 8");
  await expect(widget.element.locator(".slots li")).toHaveText(["1", "3", "5", "7", "9", "vacant", "vacant", "vacant"]);
  await widget.element.getByRole("button", { name: "Fill the slots" }).click();
  await expect(widget.element).toHaveAttribute("rows", "16");
  await widget.element.getByRole("button", { name: "Start empty" }).click();
  await expect(widget.summary).toContainText("The table is empty");
});

test("216,000 records fill 844 slots of 256, which share more evenly than partitions", async ({ site }) => {
  const widget = await site.widget("segments", { rows: 216_000, slots: 1024, workers: 5, partitions: 6 });
  await expect(widget.figure("slots-used")).toHaveText("844 of 1,024");
  await expect(widget.figure("block-rows")).toHaveText("256");
  await expect(widget.element.locator(".alternatives section")).toContainText([
    "1.00× an even share. Seeks: 15",
    "1.67× an even share. Seeks: 18",
  ]);
  await expect(widget.element.getByRole("cell", { name: "wrong" })).toHaveCount(4);
  await widget.set({ slots: 1 });
  await expect(widget.error).toContainText("from 2 to 1,024");
});
