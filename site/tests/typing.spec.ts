// What is typed is read as meant, or refused with the reason.

import { readFileSync } from "node:fs";
import { readNumber } from "../src/kit/numbers.ts";
import { expect, test } from "./support/fixtures.ts";

test("the site reads numbers as the core does", () => {
  const cases = JSON.parse(readFileSync(new URL("../../core/typed/testdata/numbers.json", import.meta.url), "utf8"));
  for (const [text, value] of Object.entries(cases.read)) expect(readNumber(text), text).toBe(value);
  for (const text of cases.twoReadings) expect(() => readNumber(text), text).toThrow("two readings");
  for (const text of cases.notNumbers) expect(() => readNumber(text), text).toThrow("not a number");
});
