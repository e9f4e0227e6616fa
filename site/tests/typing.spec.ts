// What is typed is read as meant, or refused with the reason.

import { readFileSync } from "node:fs";
import { readNumber } from "../src/kit/numbers.ts";
import { expect, test } from "./support/fixtures.ts";

test("the site reads numbers as the core does", () => {
  const cases = JSON.parse(
    readFileSync(new URL("../../core/engine/typed/testdata/numbers.json", import.meta.url), "utf8"),
  );
  for (const [text, value] of Object.entries(cases.read)) expect(readNumber(text), text).toBe(value);
  for (const text of cases.twoReadings) expect(() => readNumber(text), text).toThrow("two readings");
  for (const text of cases.notNumbers) expect(() => readNumber(text), text).toThrow("not a number");
});

const KEYS = "Keys to insert or delete";

test("a list of keys is read as meant, and one with two readings stays in its box", async ({ site }) => {
  const tree = await site.widget("btree", { start: "empty", entries: 16, find: "" });
  const box = tree.element.getByLabel(KEYS);
  for (const list of ["(2, 3, 5)", "10、20、３０", "1,000 2,000", '"New York"', "4,500"]) {
    await box.fill(list);
    await box.press("Enter");
  }
  await expect(tree.error).toContainText("one number or several");
  await expect(box).toHaveValue("4,500");
  await expect(tree.element.locator(".key.leaf")).toHaveText("2|3|5|10|20|30|1000|2000|New York".split("|"));
});

for (const name of ["btree", "hash", "lsm"]) {
  test(`keys typed one after another into the ${name} widget stay apart`, async ({ site }) => {
    const index = await site.widget(name, { actions: "", find: "" });
    await index.element.getByLabel(KEYS).pressSequentially("5\n8\n1\n");
    await expect(index.element).toHaveAttribute("actions", "insert 5; insert 8; insert 1");
    await expect(index.element.getByLabel(KEYS)).toHaveValue("");
  });
}

test("a box for a number reads it or says why not", async ({ site }) => {
  const height = await site.widget("height");
  const enter = async (label: string, text: string) => {
    await height.element.getByRole("textbox", { name: label, exact: true }).fill(text);
    await site.page.keyboard.press("Enter");
  };
  await enter("Fill", "0,5");
  await expect(height.figure("fan-out")).toHaveText("512");
  await enter("Rows", "１０^９");
  await expect(height.figure("leaves")).toHaveText("25,000,000");
  for (const text of ["12,00", "216.000"]) {
    await enter("Rows", text);
    await expect(height.error).toContainText(`“${text}” has two readings`);
  }
});

test("a weight may be a fraction, or have a decimal comma", async ({ site }) => {
  const sweep = await site.widget("sweep");
  for (const [weight, breakEven] of Object.entries({ "1/3": "1,200", "1,5": "800/3" })) {
    await sweep.element.getByRole("textbox", { name: "Weight" }).nth(1).fill(weight);
    await site.page.keyboard.press("Enter");
    await expect(sweep.summary).toContainText(breakEven);
  }
});

test("a list of batch sizes takes separators, powers and Chinese punctuation", async ({ site }) => {
  const batches = await site.widget("batches", { runs: 1, sizes: "[2^4、1,024、４０９６]" });
  await expect(batches.element.getByRole("rowheader")).toHaveText([/A row/, /of 16$/, /of 1,024$/, /of 4,096$/]);
});
