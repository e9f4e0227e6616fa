import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/browser.js";

// A worker that restarts after a failure inherits this, so one run of the benchmarks writes one report.
process.env.BENCH_STARTED ??= new Date().toISOString();

export default defineConfig({
  outputDir: "../.cache/playwright",
  reporter: "list",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, actionTimeout: 30_000, serviceWorkers: "block" },
  projects: [
    { name: "tests", testDir: "tests", testMatch: "*.spec.ts" },
    { name: "interop", testDir: "tests", testMatch: "*.interop.ts", timeout: 900_000 },
    { name: "bench", testDir: "bench", testMatch: "*.bench.ts", timeout: 1_800_000 },
  ],
});
