import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

/**
 * Serves folders on a free loopback port. Like the plainest host, it compresses nothing and by default ignores ranges.
 * @param {Record<string, string>} mounts Folders by the path that they appear under, such as "/course/".
 * @param {{ headers?: Record<string, string>, ranges?: boolean, types?: Record<string, string> }} options
 */
export async function serve(mounts, { headers = {}, ranges = false, types = {} } = {}) {
  /** @type {{ path: string, bytes: number, query?: string }[]} */
  const log = [];
  const server = createServer((request, response) => {
    const path = normalize(decodeURIComponent(request.url?.split("?")[0] ?? "")).replace(/\/$/, "/index.html");
    const [prefix, folder] = Object.entries(mounts).find(([start]) => path.startsWith(start)) ?? [];
    const file = join(folder ?? "", path.slice(prefix?.length));
    const stat = folder ? statSync(file, { throwIfNoEntry: false }) : undefined;
    if (!stat?.isFile()) return response.writeHead(path === "/favicon.ico" ? 204 : 404, headers).end();
    const range = ranges ? /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? "") : null;
    const [start, end] = range ? [Number(range[1]), Number(range[2])] : [0, stat.size - 1];
    response.writeHead(range ? 206 : 200, {
      "Content-Type": types[extname(file)] ?? TYPES[extname(file)] ?? "application/octet-stream",
      "Content-Length": end - start + 1,
      "Last-Modified": stat.mtime.toUTCString(),
      ...(range && { "Content-Range": `bytes ${start}-${end}/${stat.size}` }),
      ...headers,
    });
    if (request.method === "HEAD" || stat.size === 0) return response.end();
    log.push({ path, bytes: end - start + 1, query: request.url?.split("?")[1] });
    return createReadStream(file, { start, end }).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${port}`, log, close };
}
