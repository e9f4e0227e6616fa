// On a grouped sum over 10 million rows, two workers must gain nearly as much as the machine gives two that share nothing.

import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import type { QueryResult } from "../src/engine/api.gen.ts";
import { expect, test } from "../tests/support/fixtures.ts";
import { publish } from "./support/publish.ts";
import { figure, median, spread, table } from "./support/report.ts";
import { settings } from "./support/settings.ts";

const FILES = 10;
const ROWS_PER_FILE = 1_000_000;
const LEAST_SHARE = 0.92;
/**
 * A scan takes 30 to 150 ms. The system may leave a new thread waiting for some of them, and a shared machine's cores
 * change speed within seconds. So a median needs many runs.
 */
const ROUNDS = settings.quick ? settings.rounds : { warmUps: 4, runs: 121 };
const SQL = "SELECT store, channel, sum(cents) FROM t GROUP BY store, channel";
const FORMATS = ["parquet", "orc", "segments"];

const scanlab = async (...words: string[]) =>
  JSON.parse((await promisify(execFile)(settings.command, [...words, "--json"])).stdout);
const names = (format: string) => Array.from({ length: FILES }, (_, n) => `${n}.${format}`);
const results = [["Format, through", "One worker, ms", "Two workers, ms", "Gain", "Gain of two apart", "Share"]];
let folder = "";

test.skip(!settings.work.test("two workers") || availableParallelism() < 2);

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "scanlab-parallel-"));
  let state = 1;
  const draw = (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const rows = Array.from(
    { length: ROWS_PER_FILE },
    () => `store ${draw(40)},${["web", "app", "till"][draw(3)]},${draw(20_000)}`,
  );
  writeFileSync(join(folder, "rows.csv"), `store,channel,cents\n${rows.join("\n")}\n`);
  for (const format of FORMATS) {
    const one = join(folder, `one.${format}`);
    await scanlab("write", join(folder, "rows.csv"), one, "--layout", `${format} codec=zstd`);
    for (const [part, files] of [
      [format, FILES],
      [`half-${format}`, FILES / 2],
    ] as const) {
      mkdirSync(join(folder, part));
      for (const name of names(format).slice(0, files)) copyFileSync(one, join(folder, part, name));
    }
  }
});

test.afterAll(() => rmSync(folder, { recursive: true }));

const query = (part: string, workers: number): Promise<QueryResult> =>
  scanlab("query", join(folder, part), SQL, "--workers", String(workers));

type Ask = (workers: number) => Promise<QueryResult>;

/**
 * Runs on one worker, on two, and on two halves at once, in turn, so that a slow period of the machine hits all three.
 * The halves share nothing, so their gain is about as much as the machine can give.
 */
async function race(label: string, whole: Ask, halves: Ask[]) {
  const one: number[] = [];
  const two: number[] = [];
  const apart: number[] = [];
  for (let round = -ROUNDS.warmUps; round < ROUNDS.runs; round++) {
    const alone = await whole(1);
    const shared = await whole(2);
    const separate = await Promise.all(halves.map((half) => half(1)));
    expect(shared.checksum).toBe(alone.checksum);
    expect(shared.scan.rowsExamined).toBe(FILES * ROWS_PER_FILE);
    expect(shared.scan.workers).toHaveLength(2);
    if (round < 0) continue;
    one.push(alone.scan.millis);
    two.push(shared.scan.millis);
    apart.push(Math.max(...separate.map(({ scan }) => scan.millis)));
  }
  const gain = median(one) / median(two);
  const gainApart = median(one) / median(apart);
  results.push([
    label,
    spread(one),
    spread(two),
    `${figure(gain)}×`,
    `${figure(gainApart)}×`,
    figure(gain / gainApart),
  ]);
  expect.soft(gain / gainApart, label).toBeGreaterThanOrEqual(LEAST_SHARE);
}

/** Gives a page its own engine, and some copies of a file to query. */
async function askInPage(page: Page, siteUrl: string, url: string, files: string[]): Promise<Ask> {
  await page.goto(`${siteUrl}notices.txt`);
  const kept = await page.evaluateHandle(
    async (given) => {
      const blob = await (await fetch(given.url)).blob();
      return { api: await import(given.script), input: given.files.map((name) => new File([blob], name)) };
    },
    { script: `${siteUrl}scanlab.js`, url, files },
  );
  return (workers) => kept.evaluate(({ api, input }, more) => api.query({ input, ...more }), { sql: SQL, workers });
}

test("two workers on 10 million rows", async ({ site, context }) => {
  const { origin } = await site.serve({ "/": folder }, { headers: { "Access-Control-Allow-Origin": "*" } });
  const otherPages = [await context.newPage(), await context.newPage()];
  for (const format of FORMATS) {
    const half: Ask = (workers) => query(`half-${format}`, workers);
    await race(`${format}, the command`, (workers) => query(format, workers), [half, half]);

    const url = `${origin}/one.${format}`;
    const whole = await askInPage(site.page, site.url, url, names(format));
    const halves = otherPages.map((page) => askInPage(page, site.url, url, names(format).slice(FILES / 2)));
    await race(`${format}, Chromium`, whole, await Promise.all(halves));
  }
  publish("parallel", table(results));
});
