import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type * as Scanlab from "../src/scanlab.ts";
import { expect, test } from "./support/fixtures.ts";
import { CITIES, openHost } from "./support/host.ts";
import { DIST } from "./support/server.js";

const flights = readFileSync(`${DIST}/../node_modules/vega-datasets/data/flights-3m.parquet`);

const api = (page: Page) =>
  page.evaluateHandle<typeof Scanlab, string>((url) => import(url), "/book/scanlab/scanlab.js");

test("files that write returns can be queried and inspected", async ({ site, page }) => {
  await openHost(site, "");
  const got = await (await api(page)).evaluate(async ({ write, query, inspect }, csv) => {
    const { files } = await write({ input: new File([csv], "cities.csv"), layout: "parquet partition=city" });
    const input = files.map(({ path, blob }) => new File([blob], path));
    const { rows, scan } = await query({ input, sql: "SELECT sum(visits) FROM t WHERE city = 'Oslo'" });
    const { size } = await inspect({ input: input[0] });
    return {
      paths: files.map((file) => file.path.split("/")[0]),
      rows,
      files: scan.files,
      inspected: size === input[0]?.size,
    };
  }, CITIES);
  expect(got).toEqual({
    paths: ["city=Lima", "city=Oslo"],
    rows: [["8"]],
    files: { read: 1, total: 2 },
    inspected: true,
  });
});

test("an error names its field and place, and a signal cancels a call", async ({ site, page }) => {
  await openHost(site, "");
  const got = await (await api(page)).evaluate(async ({ query, advise }) => {
    const input = "sample:meters";
    const fault = await query({ input, sql: "SELECT regoin FROM t" }).catch((e) => ({ ...e }));
    const stop = new AbortController();
    const long = query(
      { input: "sample:orders", sql: "SELECT count(*) FROM t", layout: "jsonl" },
      { signal: stop.signal, onProgress: () => stop.abort() },
    );
    const after = advise({ input, workload: "SELECT sum(m3) FROM t WHERE period = '2026-07'" });
    return { fault, cancelled: await long.catch((e) => e.name), advised: (await after).recommended.layout };
  });
  expect(got.fault).toMatchObject({ field: "sql", place: { start: 7, end: 13 }, suggestion: "region" });
  expect(got.cancelled).toBe("AbortError");
  expect(got.advised).toMatch(/^\w+/);
});

for (const ranges of [true, false]) {
  test(`a URL costs what the meter says, where its server ${ranges ? "honours" : "ignores"} ranges`, async ({
    site,
    page,
  }) => {
    const server = await openHost(site, "", { ranges, files: { "flights.parquet": flights } });
    const { scan } = await (await api(page)).evaluate(({ query }) =>
      query({ input: "flights.parquet", sql: "SELECT max(distance) FROM t WHERE delay > 0" }),
    );
    const sent = server.log.filter(({ path }) => path.endsWith(".parquet")).reduce((sum, { bytes }) => sum + bytes, 0);
    // Learning the size takes one byte more.
    expect(sent).toBe(ranges ? scan.bytes + 1 : flights.length);
    expect(scan.summary.includes("ignores range requests")).toBe(!ranges);
  });
}

test("a first Parquet answer downloads at most 3.5 MB gzipped, and the full engine follows on demand", async ({
  site,
  page,
}) => {
  const log = site.servers[0]?.log ?? [];
  await site.open("index.html");
  await site.find("compare").ready();
  const sizes = log.map(({ path, bytes }) =>
    path.endsWith(".gz") ? bytes : gzipSync(readFileSync(DIST + path.replace("/course/scanlab", ""))).length,
  );
  const total = sizes.reduce((a, b) => a + b);
  console.log(`first answer: ${total} bytes gzipped, in ${sizes.length} files`);
  expect(total).toBeLessThanOrEqual(3_500_000);
  await site
    .find("compare")
    .set({ input: "sample:meters", layouts: "orc; segments; btree key=subscriber,period; csv codec=snappy" });
  await expect(page.getByText("All 4 layouts give this answer")).toBeVisible();
  expect(log.filter(({ path }) => path.endsWith(".wasm.gz"))).toHaveLength(2);
  expect(page.workers()).toHaveLength(1);
});

for (const layout of ["parquet codec=gzip", "parquet codec=lz4", "csv codec=zstd", "parquet partition=region"]) {
  test(`the small engine hands over a write of ${layout}, and no part of its own try is left`, async ({
    site,
    page,
  }) => {
    await openHost(site, "");
    const { written, blobs } = await (await api(page)).evaluate(async ({ write }, line) => {
      const written = await write({ input: "sample:meters", layout: line, zip: true });
      return { written, blobs: written.files.map(({ blob }: { blob: Blob }) => blob.size) };
    }, layout);
    expect(written.files).toHaveLength(1);
    expect(blobs).toEqual([written.files[0]?.bytes]);
    expect(site.servers.flatMap(({ log }) => log).filter(({ path }) => path.endsWith(".wasm.gz"))).toHaveLength(2);
  });
}

test("the small engine hands over a file in an encoding that it lacks", async ({ site, page }) => {
  await openHost(site, "");
  const { rows } = await (await api(page)).evaluate(({ query }) => {
    const input = new File(["city,n\n", new Uint8Array([0xb1, 0xb1, 0xbe, 0xa9]), ",1\n"], "a.csv");
    return query({ input, read: "encoding=gb18030", sql: "SELECT city FROM t" });
  });
  expect(rows).toEqual([["北京"]]);
});

test("a first call starts one worker, and reports a worker that can't be loaded", async ({ site, page }) => {
  site.expected.push(/Failed to load resource/);
  await openHost(site, "");
  const scanlab = await api(page);
  const count = () =>
    scanlab.evaluate(({ query }) =>
      query({ input: new File(["a\n1\n2\n"], "a.csv"), sql: "SELECT count(*) FROM t" }).then(
        ({ rows }) => rows[0]?.[0],
        (fault) => fault.message,
      ),
    );
  await page.route("**/app/worker-*.js", (route) => route.abort());
  expect(await count()).toContain("the engine could not be loaded");
  await page.unroute("**/app/worker-*.js");
  expect(await count()).toBe("2");

  await page.reload();
  await (await api(page)).evaluate(({ call }) => call("formats", {}));
  expect(page.workers()).toHaveLength(1);
});
