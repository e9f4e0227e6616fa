// The half of the race that runs in the browser.

import { type Answer, type Cell, type Engine, type Opened, sameRows, type Task } from "./work.ts";
import { inWorker } from "./worker.ts";

export interface Entry {
  engine: string;
  /** In milliseconds; empty if it failed. */
  times: number[];
  /** Of the file that it wrote. */
  bytes?: number;
  fault?: string;
}

interface Contestant extends Entry {
  file: Opened;
  work?: () => Promise<Answer>;
  /** Whether it has failed, or is too slow to run again. */
  withdrawn: boolean;
}

export interface Rounds {
  warmUps: number;
  runs: number;
}

/** After each warm-up, a peer is withdrawn if it took more than `ms`, and more than `times` the best peer's time. */
const TOO_SLOW = { times: [3, 1.5], ms: 100 };

const opened = new Map<string, Opened>();

const engines = new Map<string, Engine>();

/** Scanlab and DuckDB start their own workers. The libraries are given one, so that all pay for one message each way. */
async function engineNamed(name: string): Promise<Engine> {
  const script = `/engines/${name}.js`;
  const engine =
    engines.get(name) ?? (/^(scanlab|duckdb)/.test(name) ? (await import(script)).default : inWorker(script));
  engines.set(name, engine);
  return engine;
}

async function fetchFile(name: string): Promise<File> {
  return new File([await (await fetch(`/files/${name}`)).arrayBuffer()], name);
}

export async function open(name: string, names: string[]) {
  const file = await fetchFile(name);
  opened.clear();
  for (const engine of names) opened.set(engine, await (await engineNamed(engine))(file));
}

/** A written file is judged by reading it back: it must hold all the rows, and start with the right ones. */
async function rowsOf(answer: Answer, task: Task): Promise<Cell[][]> {
  if (!answer.file || task.kind !== "write") return answer.rows;
  const { query } = await import(`${location.origin}/site/scanlab.js`);
  const input = new File([answer.file], "written.parquet");
  const { rows } = await query({ input, sql: "SELECT count(*) FROM t" });
  return [...rows, ...(await query({ input, sql: `SELECT ${task.sort ?? "count(*)"} FROM t LIMIT 10` })).rows];
}

/** Times one task. The engines take turns, and Scanlab's answer is held against each peer's. */
export async function race(task: Task, { warmUps, runs }: Rounds): Promise<Entry[]> {
  const entries: Contestant[] = [...opened].map(([engine, file]) => ({ engine, file, withdrawn: false, times: [] }));
  const results = new Map<string, Entry>();
  let ours: Cell[][] | undefined;
  for (let round = 0; round < warmUps + runs; round++) {
    for (const entry of entries.filter(({ withdrawn }) => !withdrawn)) {
      // Preparing wakes some engines' workers and not others', which would decide a short heat. A query needs it only once.
      if (task.kind !== "query" || round === 0) entry.work = await entry.file.prepare(task);
      entry.withdrawn = !entry.work;
      if (!entry.work) continue;
      const start = performance.now();
      const answer = await entry.work().catch((fault) => {
        if (entry.engine === "scanlab") throw fault;
        results.set(entry.engine, { engine: entry.engine, times: [] });
      });
      entry.withdrawn = !answer;
      if (!answer) continue;
      entry.times.push(performance.now() - start);
      if (round > 0) continue;
      const rows = await rowsOf(answer, task);
      ours ??= rows;
      const fault = sameRows(ours, rows) ? undefined : `${JSON.stringify(rows)}, but Scanlab ${JSON.stringify(ours)}`;
      results.set(entry.engine, { engine: entry.engine, times: entry.times, bytes: answer.file?.size, fault });
    }
    const peers = entries.filter(({ engine, times }) => engine !== "scanlab" && times.length > 0);
    const best = Math.min(...peers.flatMap(({ times }) => times));
    for (const peer of round < warmUps ? peers : []) {
      peer.withdrawn ||= Math.min(...peer.times) > Math.max((TOO_SLOW.times[round] ?? 1.5) * best, TOO_SLOW.ms);
    }
  }
  return [...results.values()].map((entry) => ({
    ...entry,
    times: entry.times.length > warmUps ? entry.times.slice(warmUps) : entry.times.sort((a, b) => a - b).slice(0, 1),
  }));
}

/** Runs a task on Scanlab alone, for a profile. */
export async function repeat(task: Task, runs: number) {
  for (let run = 0; run < runs; run++) await (await opened.get("scanlab")?.prepare(task))?.();
}

/** Times only the fetching, unpacking and compiling of an engine. */
export async function compile(url: string): Promise<number> {
  const start = performance.now();
  const binary = (await fetch(url)).body?.pipeThrough(new DecompressionStream("gzip"));
  await WebAssembly.compileStreaming(new Response(binary, { headers: { "Content-Type": "application/wasm" } }));
  return performance.now() - start;
}

/** Times a new page from an engine's first byte to its first answer. */
export async function coldStart(name: string, engine: string, task: Task): Promise<{ ms: number; rows?: Cell[][] }> {
  const file = await fetchFile(name);
  const start = performance.now();
  const work = await (await (await engineNamed(engine))(file)).prepare(task);
  const rows = (await work?.())?.rows;
  return { ms: performance.now() - start, rows };
}
