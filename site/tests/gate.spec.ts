import { expect, test } from "./support/fixtures.ts";

test("it opens on all six accidents, and further checks catch the rest", async ({ site }) => {
  const widget = await site.widget("gate");
  const { element } = widget;
  await expect(widget.summary).toContainText("catches 2 of 6 accidents. Of the 400 readings that it rejects, 400");
  await expect(element.getByRole("row", { name: /missing_partition/ })).toContainText(/2,354\s*46\s*0\s*2,354/);
  await element.getByRole("button", { name: "type_drift" }).click();
  await element.getByText("200 of 200 rejected readings can be repaired, which brings the sum to 58,454").click();
  await expect(element.getByText("wrong_type")).toHaveCount(200);
  await element.getByLabel("Every meter reports").check();
  await expect(widget.summary).toContainText("4 of 6");
  await element.getByLabel("Month that is hit").selectOption("2026-12");
  await expect(element.getByRole("row", { name: /unit_changed/ })).not.toContainText("58,454");
});

test("it checks the user's own records, typed or from a file", async ({ site }) => {
  const { element } = await site.widget("gate");
  await element.getByText("Put your own records through the gate").click();
  await element.getByRole("button", { name: "Use an example" }).click();
  await expect(element).toContainText("Of 5 records, the gate wrote 2 and rejected 3; 2 of those can be repaired.");
  const buffer = Buffer.from('{"n": 1}\n{"n": 2.5}\n');
  await element.getByLabel("Open a file").setInputFiles({ name: "own.jsonl", mimeType: "text/plain", buffer });
  await expect(element).toContainText("Of 2 records, the gate wrote 1");
  await element.getByLabel("Contract").fill("n:numbre");
  await element.getByRole("button", { name: "Use number" }).click();
  await expect(element).toContainText("Of 2 records, the gate wrote 2");
});

test("the result on the user's own records is marked once it no longer belongs to what is typed", async ({ site }) => {
  const { element } = await site.widget("gate", { records: '{"n": 1}' });
  const own = element.locator("[part=own]");
  await expect(own).toContainText("Of 1 record, the gate wrote 1");
  for (const [label, wrong, right] of [
    ["Contract", "n:numbre", "n:number"],
    ["Records, one JSON object per line", "n,1", '{"n": 1}'],
  ] as const) {
    await element.getByLabel("Contract").fill("");
    await expect(own).not.toHaveAttribute("data-mark");
    await element.getByLabel(label).fill(wrong);
    await expect(own).toHaveAttribute("data-mark", "Out of date");
    await element.getByLabel(label).fill(right);
    await expect(own).not.toHaveAttribute("data-mark");
  }
});
