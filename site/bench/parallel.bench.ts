// A grouped sum over 10 million rows must be at least 1.6 times as fast on two workers as on one.

import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { QueryResult } from "../src/engine/api.gen.ts";
import { expect, test } from "../tests/support/fixtures.ts";
import { publish } from "./support/publish.ts";
import { figure, median, spread, table } from "./support/report.ts";
import { settings } from "./support/settings.ts";

const FILES = 10;
const ROWS_PER_FILE = 1_000_000;
const LEAST_GAIN = 1.6;
/** A scan takes about 100 ms, and a shared machine's cores change speed within seconds, so a median needs many runs. */
const ROUNDS = settings.quick ? settings.rounds : { warmUps: 4, runs: 41 };
const SQL = "SELECT store, channel, sum(cents) FROM t GROUP BY store, channel";
const FORMATS = ["parquet", "orc", "segments"];

const scanlab = async (...words: string[]) =>
  JSON.parse((await promisify(execFile)(settings.command, [...words, "--json"])).stdout);
const names = (format: string) => Array.from({ length: FILES }, (_, n) => `${n}.${format}`);
const results = [["Format, through", "One worker, ms", "Two workers, ms", "Gain", "Gain of two processes"]];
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

/** Two processes that share nothing each scan half of the files. That is about as much as the machine can gain. */
async function twoProcesses(format: string): Promise<number> {
  const halves = await Promise.all([1, 2].map(() => query(`half-${format}`, 1)));
  return Math.max(...halves.map(({ scan }) => scan.millis));
}

/** Runs on one worker and on two in turn, so that a slow period of the machine hits both. */
async function race(label: string, ask: (workers: number) => Promise<QueryResult>, control?: () => Promise<number>) {
  const one: number[] = [];
  const two: number[] = [];
  const apart: number[] = [];
  for (let round = -ROUNDS.warmUps; round < ROUNDS.runs; round++) {
    const alone = await ask(1);
    const shared = await ask(2);
    expect(shared.checksum).toBe(alone.checksum);
    expect(shared.scan.rowsExamined).toBe(FILES * ROWS_PER_FILE);
    expect(shared.scan.workers).toHaveLength(2);
    if (round < 0) continue;
    one.push(alone.scan.millis);
    two.push(shared.scan.millis);
    if (control) apart.push(await control());
  }
  const gain = median(one) / median(two);
  results.push([
    label,
    spread(one),
    spread(two),
    `${figure(gain)}×`,
    control ? `${figure(median(one) / median(apart))}×` : "",
  ]);
  expect.soft(gain, label).toBeGreaterThanOrEqual(LEAST_GAIN);
}

test("two workers on 10 million rows", async ({ site }) => {
  for (const format of FORMATS) {
    await race(
      `${format}, the command`,
      (workers) => query(format, workers),
      () => twoProcesses(format),
    );

    const { origin } = await site.serve({ "/": folder }, { headers: { "Access-Control-Allow-Origin": "*" } });
    await site.page.goto(`${site.url}notices.txt`);
    const kept = await site.page.evaluateHandle(
      async ({ script, url, files }) => {
        const blob = await (await fetch(url)).blob();
        return { api: await import(script), input: files.map((name) => new File([blob], name)) };
      },
      { script: `${site.url}scanlab.js`, url: `${origin}/one.${format}`, files: names(format) },
    );
    await race(`${format}, Chromium`, (workers) =>
      kept.evaluate(({ api, input }, more) => api.query({ input, ...more }), { sql: SQL, workers }),
    );
  }
  publish("parallel", table(results));
});
