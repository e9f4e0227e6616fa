import { expect, test } from "@playwright/test";
import type { Control } from "../src/kit/controls/control.ts";
import type { Figure } from "../src/kit/figures.ts";
import { nearMiss } from "../src/near-miss.ts";
import { isReadable, isRight } from "../src/widgets/exercise/mark.ts";
import { vary } from "../src/widgets/exercise/vary.ts";

const figure = (value: number | string, unit?: Figure["unit"]): Figure => ({
  name: "",
  label: "",
  basis: "measured",
  value,
  unit,
});

test("a guess is marked in the figure's unit, and exactly where it has none", () => {
  const cases: [guess: string, key: Figure, tolerance: string, right: boolean][] = [
    ["3", figure(3), "", true],
    ["３", figure(3), "", true],
    ["4", figure(3), "", false],
    ["2.67", figure(3), "", false],
    ["3.4", figure(3), "", false],
    ["4", figure(3), "1", true],
    ["100", figure(100, "number"), "", true],
    ["90", figure(100, "number"), "", false],
    ["99.6", figure(100, "number"), "", false],
    ["90", figure(100, "number"), "10%", true],
    ["33.3", figure(100 / 3, "number"), "", true],
    ["33.33", figure(100 / 3, "number"), "", true],
    ["100/3", figure(100 / 3, "number"), "", true],
    ["33", figure(100 / 3, "number"), "", false],
    ["20 KB", figure(21_400, "bytes"), "", true],
    ["20", figure(21_400, "bytes"), "", false],
    ["11KB", figure(21_400, "bytes"), "2x", true],
    ["21.4 KB", figure(21_437, "bytes"), "0", true],
    ["20 KB", figure(21_400, "bytes"), "1KB", false],
    ["40", figure(0.41, "percent"), "", true],
    ["15/16", figure(0.9375, "percent"), "", true],
    ["57", figure(0.52, "percent"), "5", true],
    ["58%", figure(0.52, "percent"), "5", false],
    ["57", figure(0.52, "percent"), "5%", false],
    ["1.2 s", figure(1200, "millis"), "1%", true],
    ["2 s", figure(1200, "millis"), "1 s", true],
    [" Delta", figure("delta"), "", true],
    ["6165.4", figure("6165.40"), "", true],
    ["6165", figure("6165.40"), "", false],
  ];
  for (const [guess, key, tolerance, right] of cases) {
    expect(isRight(guess, key, tolerance), `${guess} for ${key.value} within ${tolerance}`).toBe(right);
  }
});

test("a guess in another unit is refused, and not marked", () => {
  expect(["300%", "3 B", "$3", "three", ""].filter((guess) => isReadable(guess, figure(3)))).toEqual([]);
});

test("vary reaches every value of a range, and none outside it", () => {
  const anything = { parse: String } as unknown as Control<unknown>;
  const widget = { controls: new Map([["n", anything]]), noSuchControl: String };
  const drawn = (line: string) =>
    new Set(Array.from({ length: 200 }, (_, seed) => vary(line, String(seed), widget).get("n")));
  expect(drawn("n=5..8")).toEqual(new Set(["5", "6", "7", "8"]));
  expect(drawn("n=0.5..0.7")).toEqual(new Set(["0.5", "0.6", "0.7"]));
  expect(drawn("n=gzip|zstd")).toEqual(new Set(["gzip", "zstd"]));
  expect(drawn("n=a/1..2|a/3..4")).toEqual(new Set(["a/1..2", "a/3..4"]));
});

test("a slip in a name is told from another name", () => {
  const known = ["tolerance", "vary", "at-most"];
  const slips = ["tolerence", "vray", "at_most", "atmost", "vary", "markdown", "id"];
  expect(slips.map((name) => nearMiss(name, known))).toEqual([
    "tolerance",
    "vary",
    "at-most",
    "at-most",
    undefined,
    undefined,
    undefined,
  ]);
});
