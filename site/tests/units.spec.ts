// The pure functions of the site, which need no browser.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { cut, everyTile, tile } from "../src/kit/byte-map/tiles.ts";
import * as format from "../src/kit/format.ts";
import { fromFragment, toFragment } from "../src/page/fragment.ts";

test("numbers are read as people write them", () => {
  expect(["4,216,843", "15/16", "52%", "8KB", "16 KiB", "1e6"].map(format.parse)).toEqual([
    4216843, 0.9375, 0.52, 8000, 16384, 1e6,
  ]);
  expect(["", "many", "1/0", "1.2.3"].map(format.parse)).toEqual(Array(4).fill(Number.NaN));
});

test("the pages write numbers as the core's sentences do", () => {
  const path = new URL("../../core/engine/phrase/testdata/formats.json", import.meta.url);
  const cases: Record<format.Unit, Record<string, string>> = JSON.parse(readFileSync(path, "utf8"));
  for (const unit of ["count", "bytes", "percent", "ratio"] as const) {
    const sign = unit === "ratio" ? "×" : "";
    for (const [number, text] of Object.entries(cases[unit])) {
      expect(format.units[unit](Number(number))).toBe(text + sign);
    }
  }
});

test("a fragment reads back, and no shorter one is taken for a link", () => {
  const state = { "compare.sql": "SELECT '&=#+% 北京'\nFROM t", "height.fill": null };
  const fragment = toFragment(state);
  expect(fromFragment(fragment)).toEqual(state);
  for (let end = 2; end < fragment.length; end++) expect(fromFragment(fragment.slice(0, end))).toBeUndefined();
  expect(fromFragment(fragment.replace("v=1", "v=2"))).toBeUndefined();
});

test("tiles fill their box, and a sliver that was read stays in sight", () => {
  const box = { x: 0, y: 0, width: 800, height: 100 };
  expect(cut(box, [1e9, 1, 1e9], false, [false, true, false])[1]?.width).toBeCloseTo(3);
  for (const count of [1, 7, 500, 5000]) {
    const files = Array.from({ length: count }, (_, i) => ({
      label: "",
      kind: "file",
      offset: 0,
      length: 900 + (i % 200),
      read: 0,
    }));
    const tiles = [...everyTile(tile(files, box))];
    expect(tiles.reduce((area, one) => area + one.width * one.height, 0)).toBeCloseTo(80_000);
    expect(Math.min(...tiles.map((one) => Math.min(one.width, one.height)))).toBeGreaterThan(2.5);
  }
});
