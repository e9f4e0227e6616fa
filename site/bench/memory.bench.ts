// Measures how much WebAssembly memory a very large scan and a rebuild take, and that time grows only with the rows.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { expect, type Site, test } from "../tests/support/fixtures.ts";
import { chooseFile, timed } from "./support/chosen.ts";
import { makeFiles } from "./support/files.ts";
import { publish } from "./support/publish.ts";
import { figure, median, megabytes, spread, table } from "./support/report.ts";
import { settings } from "./support/settings.ts";

const NOTE_MEMORY = `{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => (globalThis.engineInstance = await instantiate(...args));
}`;

/** Opens a new page with a file from disk chosen in it, as a user would. */
async function choose(site: Site, name: string): Promise<number> {
  const path = join(makeFiles([name]), name);
  await site.page.context().route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: NOTE_MEMORY + (await response.text()) });
  });
  await chooseFile(site, path);
  return statSync(path).size;
}

/** WebAssembly memory never shrinks, so its size is its peak. */
async function peakMemory(page: Page): Promise<number> {
  const sizes = page.workers().map((worker) => worker.evaluate<number>("engineInstance.exports.mem.buffer.byteLength"));
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size);
}

/** The most that any page's process has held, where the system tells. It also counts what lies outside WebAssembly's memory. */
async function processPeak(browser: Browser): Promise<number | undefined> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const files = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}/status`);
  const peaks = files.filter(existsSync).map((file) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(file, "utf8"))?.[1]));
  return peaks.length > 0 ? 1024 * Math.max(...peaks) : undefined;
}

test("a file of 3 GB is scanned in place", async ({ site, browser }) => {
  test.skip(!settings.work.test("large file"));
  const rows = [["File", "Rows", "Open, ms", "Scan of every column, ms", "Peak memory", "Of the whole process"]];
  for (const count of settings.quick ? [10e6] : [10e6, 100e6]) {
    const size = await choose(site, `floats-${count}-repeated-none.parquet`);
    const opening = await timed(site, "describe", { rows: 10 });
    const times = [];
    for (let run = 0; run < 3; run++) {
      const sql = "SELECT count(*), max(id), max(sensor), sum(x), sum(y), sum(z) FROM t";
      const { ms, result } = await timed(site, "query", { sql, workers: 1 });
      expect(result.rows[0].slice(0, 3)).toEqual([String(count), "999999", "15"]);
      times.push(ms);
    }
    const memory = await peakMemory(site.page);
    expect(memory).toBeLessThan(300e6);
    const process = await processPeak(browser);
    if (process) expect(process).toBeLessThan(1e9);
    const peaks = [megabytes(memory), process ? megabytes(process) : "unknown"];
    rows.push([megabytes(size), figure(count), figure(opening.ms), spread(times), ...peaks]);
    console.log(`${figure(size / 1e3 / median(times))} MB per second`);
  }
  publish("large", table(rows));
});

test("a rebuild takes little more memory than its table", async ({ site }) => {
  test.skip(!settings.work.test("rebuild memory"));
  const rows = [["Layout", "Arrow arrays", "Output", "Peak memory", "Peak less output, over Arrow"]];
  const parquet = ["parquet", "parquet codec=zstd sort=city,user_id", "parquet partition=dt,city"];
  for (const layout of [...parquet, "orc", "segments", "heap", "btree key=order_id", "csv", "jsonl"]) {
    await choose(site, "orders-1000000-scanlab-snappy.parquet");
    const arrow = (await timed(site, "load", {})).result.bytes;
    const counted = await timed(site, "query", { sql: "SELECT count(*) FROM t", layout, workers: 1 });
    const output = counted.result.scan.storedBytes;
    const peak = await peakMemory(site.page);
    expect.soft((peak - output) / arrow, layout).toBeLessThanOrEqual(3);
    rows.push([`\`${layout}\``, megabytes(arrow), megabytes(output), megabytes(peak), figure((peak - output) / arrow)]);
  }
  publish("rebuild", table(rows));
});
