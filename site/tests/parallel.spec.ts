import type { QueryResult } from "../src/engine/api.gen.ts";
import { expect, type Site, test } from "./support/fixtures.ts";

const sql = "SELECT product_code, sum(amount_cents), count(DISTINCT order_date) FROM t GROUP BY 1";

/** Leaves scanlab.js and 1,080,000 rows of ORC, in five files, on the page. */
async function prepare(site: Site) {
  await site.page.goto(`${site.url}notices.txt`);
  return site.page.evaluateHandle(async (script) => {
    const scanlab = await import(script);
    const { files } = await scanlab.write({ input: "sample:sales", layout: "orc rowgroup=20000" });
    return { scanlab, input: [1, 2, 3, 4, 5].map((n) => new File([files[0].blob], `part-${n}.orc`)) };
  }, `${site.url}scanlab.js`);
}

test("Web Workers give the answer and the bytes of one, without shared memory", async ({ site }) => {
  const kept = await prepare(site);
  const ask = (more: object): Promise<QueryResult> =>
    kept.evaluate(({ scanlab, input }, request) => scanlab.query({ input, ...request }), { sql, ...more });
  expect(await site.page.evaluate(() => typeof SharedArrayBuffer)).toBe("undefined");
  for (const layout of ["", "segments partition=channel_code"]) {
    const one = await ask({ layout });
    const three = await ask({ layout, workers: 3 });
    expect(one.scan.workers).toBeUndefined();
    expect(three.scan.workers).toHaveLength(3);
    expect([three.rows, three.scan.bytes, three.scan.dataBytes]).toEqual([
      one.rows,
      one.scan.bytes,
      one.scan.dataBytes,
    ]);
  }
  expect((await ask({ input: "sample:sales", workers: 3 })).scan.workers).toBeUndefined();
  await expect(ask({ workers: 99 })).rejects.toThrow("from 1 to 64");
});

test("aborting ends every worker of a scan, and the next scan starts new ones", async ({ site }) => {
  const kept = await prepare(site);
  const started: unknown[] = [];
  site.page.on("worker", (worker) => started.push(worker));
  const outcome = await kept.evaluate(async ({ scanlab, input }, text) => {
    await scanlab.query({ input, sql: text, workers: 3 });
    const stop = new AbortController();
    const send = Worker.prototype.postMessage;
    // Abort at the moment that a worker is given its share.
    Worker.prototype.postMessage = function (this: Worker, message: { operation?: string }) {
      send.call(this, message);
      if (message.operation === "share") stop.abort();
    };
    const name = await scanlab
      .query({ input, sql: text, workers: 3 }, { signal: stop.signal })
      .catch((e: Error) => e.name);
    Worker.prototype.postMessage = send;
    return name;
  }, sql);
  expect([outcome, started.length]).toEqual(["AbortError", 3]);
  await expect.poll(() => site.page.workers().filter((worker) => started.includes(worker)).length).toBe(0);
  const again = await kept.evaluate(({ scanlab, input }, text) => scanlab.query({ input, sql: text, workers: 2 }), sql);
  expect(again.scan.workers).toHaveLength(2);
});

test("the lesson times 1 to N workers, and says when a scan can't be shared", async ({ site }) => {
  const widget = await site.widget("parallel", { workers: 3 });
  await expect(widget.figure("workers")).toHaveText("3");
  await expect(widget.figure("same")).toHaveText("yes");
  await expect(widget.element.getByText("33% of the rows")).toHaveCount(3);
  await widget.set({ input: "sample:meters" });
  await expect(widget.element.getByLabel("Query")).toHaveValue("SELECT unit, sum(m3) FROM t GROUP BY 1");
  await widget.set({ layout: "heap" });
  await expect(widget.summary).toContainText("can't be shared");
});
