// Races the command against native DuckDB and Polars. site/docs/speed.md gives the method.

import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { details, line, type Result, ratio, summary } from "./race/results.ts";
import { takeTurns } from "./race/turns.ts";
import { timeCommand } from "./support/command.ts";
import { makeFiles } from "./support/files.ts";
import { addToReport, publish } from "./support/publish.ts";
import { spread } from "./support/report.ts";
import { command, openFile, readBack, startPeer, THREADS } from "./terminal/engines.ts";
import { EXPORTS, makeExports } from "./terminal/exports.ts";
import { heats, ROWS } from "./terminal/plan.ts";

const PEERS = ["duckdb", "polars", "polars-streaming"];
const QUERY_ROUNDS = { warmUps: 1, runs: 5 };
/** A rewrite takes seconds, so it varies less. */
const REWRITE_ROUNDS = { warmUps: 1, runs: 3 };
const WORST_HEATS = 12;
const STARTS = 21;

test("the command gives each peer's answers, and is timed beside them", async () => {
  test.skip(heats.length === 0, "no work of the race matches the filters");
  const folder = makeFiles(heats.filter(({ family }) => family !== EXPORTS).map(({ file }) => file));
  if (heats.some(({ family }) => family === EXPORTS)) makeExports(ROWS);
  const engines = [command, ...PEERS.map(startPeer)];
  const results: Result[] = [];
  for (const heat of heats) {
    const opened = new Map(engines.map((engine) => [engine.name, openFile(engine, join(folder, heat.file))]));
    const rounds = heat.task.kind === "write" ? REWRITE_ROUNDS : QUERY_ROUNDS;
    const result = { ...heat, entries: await takeTurns(opened, heat.task, rounds, readBack) };
    results.push(result);
    console.log(line(result));
    // Polars' SQL lacks some functions, but DuckDB must answer everything.
    const duckdb = result.entries.find(({ engine }) => engine === "duckdb");
    expect.soft(duckdb?.times.length, `DuckDB: ${heat.work} on ${heat.file}`).toBeGreaterThan(0);
    for (const { engine, fault } of result.entries) {
      expect.soft(fault, `${engine}: ${heat.work} on ${heat.file}`).toBeUndefined();
    }
  }
  for (const engine of engines) engine.close();

  const starts = [];
  for (let run = 0; run < STARTS; run++) starts.push(timeCommand(["--version"]));
  publish("start", `Starting the command, with no work to do, takes ${spread(starts)} ms.`);

  const heading = `${ROWS.toLocaleString("en")} rows, ${THREADS} threads`;
  addToReport("terminal-heats", details(results));
  publish("terminal-worst", details(results.toSorted((a, b) => ratio(a) - ratio(b)).slice(0, WORST_HEATS)));
  publish(
    "terminal",
    summary(results, heading, ({ family }) => family),
  );
});
