// Times the rest of the product: every widget, each format's writer and reader, and each command.

import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../tests/support/fixtures.ts";
import { timeCommand } from "./support/command.ts";
import { makeFiles } from "./support/files.ts";
import { publish } from "./support/publish.ts";
import { figure, megabytes, spread, table } from "./support/report.ts";
import { CACHE, ROOT, settings } from "./support/settings.ts";

const WIDGETS = join(ROOT, "site/src/widgets");
const RUNS = settings.quick ? 1 : 3;

/** Runs in the page: starts the engine, and then times a widget until it is ready and drawn. */
async function timeWidget({ script, name }: { script: string; name: string }) {
  await (await import(script)).call("load", { input: "sample:meters" });
  const tasks: number[] = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  const element = document.createElement(`scanlab-${name}`);
  const start = performance.now();
  await new Promise<void>((resolve) => {
    setTimeout(resolve, 30_000);
    new MutationObserver(() => element.getAttribute("state") !== "busy" && resolve()).observe(element, {
      attributes: true,
    });
    document.body.replaceChildren(element);
  });
  const ms = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve, 100));
  return { ms, longest: Math.max(0, ...tasks), state: element.getAttribute("state") };
}

test("every widget opens", async ({ site }) => {
  test.skip(!settings.work.test("widgets"));
  const rows = [["Widget", "Ready after the engine, ms", "Longest task on the main thread, ms"]];
  const names = readdirSync(WIDGETS).filter((folder) => existsSync(join(WIDGETS, folder, "index.ts")));
  // An exercise has nothing to show without the widget that it wraps.
  for (const name of names.filter((other) => other !== "exercise")) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      await site.page.goto(`${site.url}notices.txt`);
      runs.push(await site.page.evaluate(timeWidget, { script: `${site.url}scanlab.js`, name }));
    }
    expect.soft(runs[0]?.state, name).toBe("ready");
    const longest = Math.min(...runs.map((run) => run.longest));
    rows.push([`\`scanlab-${name}\``, spread(runs.map(({ ms }) => ms)), longest > 0 ? figure(longest) : "under 50"]);
  }
  publish("widgets", table(rows));
});

test("every format writes and reads a small table and a large one", async ({ site }) => {
  test.skip(!settings.work.test("formats"));
  const rows = [["Format", "Rows", "Stored", "Build, ms", "A grouped sum, ms"]];
  const sql = "SELECT city, sum(net_amount) FROM t GROUP BY city";
  for (const input of ["sample:orders/2026-09-01..2026-09-11", "sample:orders"].slice(0, settings.quick ? 1 : 2)) {
    const answers = new Set<string>();
    for (const { name: layout } of (await site.call("formats", {})).formats) {
      const loaded = await site.call("load", { input });
      const start = performance.now();
      const first = await site.call("query", { input, sql, layout, workers: 1 });
      const build = performance.now() - start - first.scan.millis;
      const times = [];
      for (let run = 0; run < RUNS; run++)
        times.push((await site.call("query", { input, sql, layout, workers: 1 })).scan.millis);
      answers.add(first.checksum);
      rows.push([
        layout,
        loaded.rows.toLocaleString("en"),
        megabytes(first.scan.storedBytes),
        figure(build),
        spread(times),
      ]);
    }
    expect(answers.size).toBe(1);
  }
  publish("formats", table(rows));
});

test("every command runs on a small file and a large one", () => {
  test.skip(!settings.work.test("commands"));
  const sizes = settings.quick ? [10_000] : [10_000, 1_000_000];
  const files = sizes.map((rows) => `orders-${rows}-pyarrow-snappy.parquet`);
  const folder = makeFiles(files);
  const workload = join(CACHE, "workload.sql");
  const sql = "SELECT city, sum(net_amount) FROM t WHERE dt = DATE '2026-06-02' GROUP BY city";
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(workload, sql);
  const commands = {
    query: [sql],
    compare: [sql, "--layout", "csv", "--layout", "parquet sort=city"],
    write: [join(CACHE, "written.parquet"), "--layout", "parquet codec=zstd", "--force"],
    inspect: [],
    advise: ["--workload", workload],
  };
  const rows = Object.entries(commands).map(([name, args]) => [
    `\`scanlab ${name}\``,
    ...files.map((file) =>
      spread(Array.from({ length: RUNS }, () => timeCommand([name, join(folder, file), ...args]))),
    ),
  ]);
  publish("commands", table([["Command", "10,000 orders, ms", "1,000,000 orders, ms"], ...rows]));
});
