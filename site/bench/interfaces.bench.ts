// Times each feature through a widget, the JS API and the command, on a small input and a large one.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Site, test } from "../tests/support/fixtures.ts";
import { timeChange } from "./support/change.ts";
import { chooseFolder, timed } from "./support/chosen.ts";
import { timeCommand } from "./support/command.ts";
import { makeFiles } from "./support/files.ts";
import { publish } from "./support/publish.ts";
import { figure, median, table } from "./support/report.ts";
import { CACHE, settings } from "./support/settings.ts";

type Attributes = Record<string, string>;

/** One piece of work, as each interface asks for it. */
interface Trial {
  /** The table, if the work takes one. */
  folder?: string;
  widget: string;
  /** The widget's clock runs while it changes from the first attributes to the second. */
  change: [Attributes, Attributes];
  operation: string;
  request: object;
  command: string[];
}

const RUNS = settings.quick ? 1 : 5;
const SIZES = { small: 10_000, large: 1_000_000 };
type Size = keyof typeof SIZES;

const LAYOUTS = {
  plain: "parquet partition=city",
  iceberg: "parquet partition=city table=iceberg",
  delta: "parquet partition=city table=delta",
};
const FILTERED = "SELECT platform, sum(net_amount) FROM t WHERE city = 'harbor' AND items > 2 GROUP BY platform";
const NESTED = `WITH spent AS (SELECT user_id, sum(net_amount) AS total FROM t WHERE platform ILIKE 'i%' GROUP BY ALL)
  SELECT median(total), count(*) FILTER (WHERE total > 100) FROM spent`;
const JOINED =
  "SELECT s.name, sum(t.net_amount) FROM t JOIN stores s USING (store_id) WHERE t.items > 2 GROUP BY s.name";

const folderOf = (kind: string, size: Size) => join(CACHE, "interfaces", `${kind}-${size}`, "t");

function queryTrial(folder: string, sql: string, reader = ""): Trial {
  return {
    folder,
    widget: "compare",
    change: [{ sql: "SELECT count(*) FROM t", layouts: "input", reader }, { sql }],
    operation: "query",
    request: { sql, reader },
    command: ["query", folder, sql, "--reader", reader],
  };
}

function checkTrial(folder: string): Trial {
  const change: Trial["change"] = [{ table: "t" }, { table: "" }];
  return { folder, widget: "check", change, operation: "check", request: {}, command: ["check", folder] };
}

function lessonTrial(widget: string, change: Trial["change"], operation: string, request: object): Trial {
  return { widget, change, operation, request, command: ["call", operation, JSON.stringify(request)] };
}

const FEATURES: Record<string, (size: Size) => Trial> = {
  "A filtered grouping": (size) => queryTrial(folderOf("plain", size), FILTERED),
  "A CTE with a median": (size) => queryTrial(folderOf("plain", size), NESTED),
  "The scans of a join": (size) => queryTrial(folderOf("plain", size), JOINED),
  "The reader `duckdb`": (size) => queryTrial(folderOf("plain", size), FILTERED, "duckdb"),
  "The reader `spark`": (size) => queryTrial(folderOf("plain", size), FILTERED, "spark"),
  "An Iceberg table": (size) => queryTrial(folderOf("iceberg", size), FILTERED),
  "A Delta table": (size) => queryTrial(folderOf("delta", size), FILTERED),
  "A check of a table": (size) => checkTrial(folderOf("iceberg", size)),
  "The lesson's buffer pool": (size) => {
    const actions = size === "small" ? "find 42" : "scan, find 7, scan, find 42, scan, find 19, scan";
    const request = { actions, frames: 6, policy: "lru" };
    return lessonTrial("pool", [{ actions: "find 1" }, { actions }], "bufferPool", request);
  },
  "The lesson's snapshots": (size) => {
    const actions = size === "small" ? "append append" : "append append overwrite delete append delete";
    const request = { actions, format: "iceberg", snapshot: 6 };
    return lessonTrial("snapshots", [{ actions: "append" }, { actions }], "snapshots", request);
  },
  "The lesson's planning": (size) => {
    const filesPerMonth = size === "small" ? 1 : 12;
    const change: Trial["change"] = [{ "files-per-month": "2" }, { "files-per-month": String(filesPerMonth) }];
    return lessonTrial("planning", change, "planning", { query: "id", filesPerMonth });
  },
};

async function medianOf(run: () => Promise<number>): Promise<string> {
  const times = [];
  // The first run loads the engine and warms it.
  for (let n = 0; n <= RUNS; n++) times.push(await run());
  return figure(median(times.slice(1)));
}

async function throughWidget(site: Site, { folder, widget, change: [before, after] }: Trial): Promise<string> {
  const handle = await site.widget(widget, before);
  if (folder) {
    await handle.element.getByLabel("Open a folder", { exact: true }).setInputFiles(folder);
    await handle.element.and(site.page.locator("[input]:not([input^='sample:'])")).waitFor();
  }
  return medianOf(async () => {
    await handle.set(before);
    await handle.ready();
    return handle.element.evaluate(timeChange, after);
  });
}

async function throughScript(site: Site, { folder, operation, request }: Trial): Promise<string> {
  await chooseFolder(site, folder);
  return medianOf(async () => (await timed(site, operation, request)).ms);
}

function throughCommand({ command }: Trial): Promise<string> {
  return medianOf(async () => timeCommand(command));
}

function writeTables() {
  rmSync(join(CACHE, "interfaces"), { recursive: true, force: true });
  for (const [size, rows] of Object.entries(SIZES) as [Size, number][]) {
    const name = `orders-${rows}-pyarrow-snappy.parquet`;
    const source = join(makeFiles([name]), name);
    for (const [kind, layout] of Object.entries(LAYOUTS))
      timeCommand(["write", source, folderOf(kind, size), "--layout", layout]);
  }
}

test("each feature through each interface", async ({ site }) => {
  test.skip(!settings.work.test("interfaces"));
  writeTables();
  const rows = [["Work", "Widget, small", "large", "JS API, small", "large", "Command, small", "large"]];
  for (const [name, trialFor] of Object.entries(FEATURES)) {
    const trials = [trialFor("small"), trialFor("large")];
    const row = [name];
    for (const trial of trials) row.push(await throughWidget(site, trial));
    for (const trial of trials) row.push(await throughScript(site, trial));
    for (const trial of trials) row.push(await throughCommand(trial));
    rows.push(row);
  }
  publish("interfaces", table(rows));
});
