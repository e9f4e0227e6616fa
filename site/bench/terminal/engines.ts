// The engines of the terminal race: a new process of the command for each run, and peers that stay loaded in Python.

import { execFile, spawn } from "node:child_process";
import { openAsBlob, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { type Answer, type Cell, checksOfWritten, isQuery, type Opened, sqlOf, type Task } from "../race/work.ts";
import { interopPython } from "../support/files.ts";
import { CACHE, ROOT, settings } from "../support/settings.ts";

export const THREADS = availableParallelism();

/** Room for 10 million rows. The peers may take most of the machine's memory. */
const MEMORY = "12GiB";
const WRITTEN = join(CACHE, "rewritten.parquet");

interface Request {
  file: string;
  sql?: string;
  out?: string;
  codec?: string;
  sort?: string[];
}

export interface NativeEngine {
  name: string;
  run(request: Request): Promise<Cell[][]>;
  close(): void;
}

async function runCommand({ file, sql, out = "", codec, sort }: Request): Promise<Cell[][]> {
  const layout = `parquet codec=${codec}${sort ? ` sort=${sort}` : ""}`;
  const words = sql ? ["query", file, sql] : ["write", file, out, "--layout", layout, "--memory", MEMORY];
  const { stdout } = await promisify(execFile)(settings.command, [...words, "--json"]);
  return sql ? JSON.parse(stdout).rows : [];
}

export const command: NativeEngine = { name: "scanlab", run: runCommand, close() {} };

export function startPeer(name: string): NativeEngine {
  const script = join(ROOT, "site/bench/terminal/peer.py");
  const python = spawn(interopPython(), ["-W", "ignore", script, name, String(THREADS)], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  return {
    name,
    async run(request) {
      python.stdin.write(`${JSON.stringify(request)}\n`);
      const { rows, error } = JSON.parse((await lines.next()).value);
      if (error) throw new Error(error);
      return rows;
    },
    close: () => python.stdin.end(),
  };
}

export function openFile(engine: NativeEngine, file: string): Opened {
  return {
    async prepare(task) {
      if (isQuery(task)) return async () => ({ rows: await engine.run({ file, sql: sqlOf(task) }) });
      if (task.kind !== "write") return undefined;
      rmSync(WRITTEN, { force: true });
      return async () => {
        await engine.run({ file, out: WRITTEN, codec: task.codec, sort: task.sort });
        return { rows: [], file: await openAsBlob(WRITTEN) };
      };
    },
  };
}

export async function readBack(answer: Answer, task: Task): Promise<Cell[][]> {
  if (task.kind !== "write") return answer.rows;
  const answers = await Promise.all(checksOfWritten(task.sort).map((sql) => runCommand({ file: WRITTEN, sql })));
  return answers.flat();
}
