// Times the explorer on a million keys, from a change of an attribute until the new picture is drawn.

import { expect, test, type WidgetHandle } from "../tests/support/fixtures.ts";
import { publish } from "./support/publish.ts";
import { median, spread, table } from "./support/report.ts";

const RUNS = 5;

function time({ element }: WidgetHandle, attributes: Record<string, string | number>): Promise<number> {
  return element.evaluate(async (host, all) => {
    const start = performance.now();
    const drawn = new Promise((done) => host.addEventListener("scanlab-result", done, { once: true }));
    for (const [name, value] of Object.entries(all)) host.setAttribute(name, String(value));
    await drawn;
    host.getBoundingClientRect();
    return performance.now() - start;
  }, attributes);
}

test("the B+ tree explorer on a million keys", async ({ site }) => {
  const tree = await site.widget("btree");
  // Every run asks for something new, so that no cache holds its answer.
  const trials: [name: string, limit: number, change: (run: number) => Record<string, string | number>][] = [
    ["bulk-load a million keys", 300, (run) => ({ start: 1_000_000 + run })],
    ["look up a key", 100, (run) => ({ find: 7_000_000 + 10 * run })],
    ["show a step", 100, (run) => ({ step: 1 + run })],
    ["open a page", 100, (run) => ({ focus: 5000 + run })],
    ["walk a range of 2,000", 100, (run) => ({ find: 10, to: 20_000 + run })],
    ["walk every leaf", 100, (run) => ({ find: 10, to: 10_000_000 + run })],
    ["insert a key", 100, (run) => ({ find: "", to: "", actions: `insert ${5_000_005 + 10 * run}` })],
    ["delete a key", 100, (run) => ({ actions: `delete ${5_000_000 + 10 * run}` })],
    ["insert 1,000 random keys", 100, (run) => ({ actions: `random ${1000 + run}` })],
    ["change the fill", 100, (run) => ({ actions: "", fill: 0.9 - run / 20 })],
    ["change the entries per page", 100, (run) => ({ fill: 1, entries: [3, 4, 6, 16, 64][run] ?? 8 })],
  ];
  const rows = [["On a million keys", "ms", "Budget"]];
  for (const [name, limit, change] of trials) {
    const millis = [];
    for (let run = 0; run < RUNS; run++) millis.push(await time(tree, change(run)));
    rows.push([name, spread(millis), String(limit)]);
    expect.soft(median(millis), name).toBeLessThanOrEqual(limit);
  }
  publish("explorer", table(rows));
});
