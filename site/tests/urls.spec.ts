// Files on servers that change them, fail, or hide their headers.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import type * as Scanlab from "../src/scanlab.ts";
import { expect, type Site, test } from "./support/fixtures.ts";
import { CORS, openHost } from "./support/host.ts";

const ROWS = 100_000;
const csv = (digit: number, rows = ROWS) => Buffer.from(`n\n${`${digit}\n`.repeat(rows)}`);
const EXPOSED = { "Access-Control-Expose-Headers": "ETag, Content-Range" };
const dated = (day: number) => ({ "Last-Modified": new Date(Date.UTC(2026, 0, day)).toUTCString() });

type Handler = (request: IncomingMessage, response: ServerResponse, count: number) => void;

function sendFile(request: IncomingMessage, response: ServerResponse, data: Buffer, headers: object, most = 1e9) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? "") ?? [];
  const start = Number(first ?? 0);
  if (first && start >= data.length) return void response.writeHead(416, CORS).end();
  const body = data.subarray(start, Math.min(last ? Number(last) + 1 : data.length, start + most));
  response.writeHead(first ? 206 : 200, {
    ...CORS,
    "Cache-Control": "max-age=3600",
    "Content-Length": body.length,
    ...(first && { "Content-Range": `bytes ${start}-${start + body.length - 1}/${data.length}` }),
    ...headers,
  });
  response.end(request.method === "HEAD" ? undefined : body);
}

/** Starts a server on another origin that refuses preflights. The function that it returns sums column n of its file. */
async function serveFile(site: Site, handle: Handler, name = "t.csv") {
  let count = 0;
  const server = createServer((request, response) => {
    if (request.method === "OPTIONS") response.writeHead(403).end();
    else handle(request, response, ++count);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  site.origins.push(origin);
  site.servers.push({ origin, log: [], close: () => void server.close().closeAllConnections() });
  site.expected.push(/Failed to load resource/);
  await openHost(site, "");
  return (request: object = {}) =>
    site.page.evaluate(
      async ({ script, request }) => {
        const { query }: typeof Scanlab = await import(script);
        return query(request).then(
          ({ rows, scan }) => (scan.workers?.length ? `${rows} by ${scan.workers.length} workers` : String(rows)),
          (fault: Error) => fault.message,
        );
      },
      {
        script: "/book/scanlab/scanlab.js",
        request: { input: `${origin}/${name}`, sql: "SELECT sum(n) FROM t", ...request },
      },
    );
}

const SHOWN: Record<string, (version: number) => { headers: object; rows: number }> = {
  "a strong tag": (v) => ({ headers: { ...EXPOSED, ETag: `"${v}"` }, rows: ROWS }),
  "a weak tag": (v) => ({ headers: { ...EXPOSED, ETag: `W/"${v}"` }, rows: ROWS }),
  "only a date": (v) => ({ headers: { ETag: `"${v}"`, ...dated(v) }, rows: ROWS }),
  "only Content-Range": (v) => ({ headers: EXPOSED, rows: ROWS + v }),
  "only a length": (v) => ({ headers: {}, rows: ROWS + v }),
};

for (const [shown, describe] of Object.entries(SHOWN)) {
  test(`a replaced file is read whole in its new version, where the server shows ${shown}`, async ({ site }) => {
    let version = 1;
    let requestsLeft = 0;
    const sum = await serveFile(site, (request, response) => {
      if (--requestsLeft === 0) version++;
      const { headers, rows } = describe(version);
      sendFile(request, response, csv(version, rows), headers);
    });
    const sumOf = (v: number) => String(v * describe(v).rows);
    for (const replacedAt of [2, 3, 4, 5]) {
      version = 2 * replacedAt - 3;
      const before = version;
      requestsLeft = replacedAt;
      expect([sumOf(before), sumOf(before + 1)]).toContain(await sum());
      requestsLeft = 0;
      expect(await sum({ layout: "parquet" })).toBe(sumOf(version));
      expect(await sum()).toBe(sumOf(version));
    }
  });
}

test("a file that keeps changing is refused", async ({ site }) => {
  const sum = await serveFile(site, (request, response, count) =>
    sendFile(request, response, csv(count % 10), { ...EXPOSED, ETag: `"${count}"` }),
  );
  expect(await sum()).toContain("changed while it was being read");
});

test("a file that is sent whole is fetched again when it has changed", async ({ site }) => {
  let version = 1;
  const sum = await serveFile(site, (_, response) =>
    response.writeHead(200, { ...CORS, ...dated(version), "Cache-Control": "max-age=3600" }).end(csv(version)),
  );
  expect(await sum()).toBe(String(ROWS));
  version = 2;
  expect(await sum()).toBe(String(2 * ROWS));
});

test("an unchanged file is not fetched twice", async ({ site }) => {
  const ranges: unknown[] = [];
  const sum = await serveFile(site, (request, response) => {
    ranges.push(request.headers.range);
    sendFile(request, response, csv(1), { ...EXPOSED, ETag: '"1"', "Cache-Control": "no-store" });
  });
  await sum();
  ranges.length = 0;
  expect(await sum()).toBe(String(ROWS));
  expect(ranges).toEqual(["bytes=0-0"]);
});

test("the workers of one scan all read one version, and later the new one", async ({ site, page }) => {
  const rows = 600_000;
  let version = 1;
  let probesLeft = Number.POSITIVE_INFINITY;
  const files = new Map<number, Buffer>();
  const sum = await serveFile(
    site,
    (request, response) => {
      if (request.headers.range === "bytes=0-0" && --probesLeft === 0) version++;
      sendFile(request, response, files.get(version) as Buffer, { ...EXPOSED, ETag: `"${version}"` });
    },
    "t.parquet",
  );
  for (const digit of [1, 2, 3]) {
    const bytes = await page.evaluate(
      async ({ script, text }) => {
        const { write }: typeof Scanlab = await import(script);
        const written = await write({ input: new File([text], "t.csv"), layout: "parquet rowgroup=100000" });
        return [...new Uint8Array(await new Response(written.files[0]?.blob).arrayBuffer())];
      },
      { script: "/book/scanlab/scanlab.js", text: String(csv(digit, rows)) },
    );
    files.set(digit, Buffer.from(bytes));
  }
  const rebuilt = { workers: 2, layout: "parquet rowgroup=50000" };
  expect(await sum({ workers: 2 })).toBe(`${rows} by 2 workers`);
  expect(await sum(rebuilt)).toBe(`${rows} by 2 workers`);
  version = 2;
  expect(await sum(rebuilt)).toBe(`${2 * rows} by 2 workers`);
  expect(await sum({ workers: 2 })).toBe(`${2 * rows} by 2 workers`);
  // The file is replaced after the scan has been divided.
  probesLeft = 2;
  expect(await sum({ workers: 2 })).toContain("changed while it was being read");
  expect(await sum({ workers: 2 })).toBe(`${3 * rows} by 2 workers`);
});

test("busy servers and short responses are tried again", async ({ site }) => {
  const headers = { ...EXPOSED, ETag: '"1"', "Cache-Control": "no-store" };
  const sum = await serveFile(site, (request, response, count) => {
    if (count === 1 || count === 3) return void response.writeHead(count === 1 ? 503 : 429, CORS).end();
    if (count !== 5) return sendFile(request, response, csv(1), headers, 50_000);
    const range = request.headers.range?.replace("=", " ");
    response.writeHead(206, { ...CORS, ...headers, "Content-Range": `${range}/${csv(1).length}` }).end("1");
  });
  expect(await sum()).toBe(String(ROWS));
});

test("a body that stalls is asked for again", async ({ site }) => {
  const sum = await serveFile(site, (request, response, count) => {
    if (count === 3) response.writeHead(206, CORS).write("1");
    else sendFile(request, response, csv(1), { ...EXPOSED, ETag: '"1"', "Cache-Control": "no-store" });
  });
  expect(await sum()).toBe(String(ROWS));
});

test("another range than the one asked for is refused", async ({ site }) => {
  const sum = await serveFile(site, (request, response) => {
    request.headers.range = "bytes=0-0";
    sendFile(request, response, csv(1), { ...EXPOSED, "Cache-Control": "no-store" });
  });
  expect(await sum()).toContain("sent other bytes than were asked for");
});

test("a file that is stored compressed is read whole", async ({ site }) => {
  const sum = await serveFile(site, (request, response) =>
    sendFile(request, response, gzipSync(csv(1)), { "Content-Encoding": "gzip" }),
  );
  expect(await sum()).toBe(String(ROWS));
});

test("a server that compresses all but ranges gives every row", async ({ site }) => {
  const sum = await serveFile(site, (request, response) => {
    if (request.headers.range) sendFile(request, response, csv(1), dated(1));
    else sendFile(request, response, gzipSync(csv(1)), { ...dated(1), "Content-Encoding": "gzip" });
  });
  expect(await sum()).toBe(String(ROWS));
});

test("an empty file is called empty", async ({ site }) => {
  const sum = await serveFile(site, (request, response) => sendFile(request, response, Buffer.alloc(0), {}));
  expect(await sum()).toContain("the file is empty");
});
