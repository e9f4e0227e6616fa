import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { type Locator, test } from "@playwright/test";
import type { Site } from "./fixtures.ts";
import { DIST } from "./server.js";

export const CORS = { "Access-Control-Allow-Origin": "*" };

export const SCRIPT = '<script type="module" src="scanlab/scanlab.js"></script>';

/** Writes files in a folder, by default one of the test's own, and returns that folder. */
export function folderOf(files: Record<string, string | Buffer>, name = "files"): string {
  const folder = isAbsolute(name) ? name : test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, content);
  }
  return folder;
}

/** Opens a teacher's page, on a server that also has the site under scanlab/. */
export async function openHost(
  site: Site,
  body: string,
  options: { headers?: Record<string, string>; ranges?: boolean; files?: Record<string, string | Buffer> } = {},
) {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>A chapter</title><body>${body}</body></html>`;
  const folder = folderOf({ "index.html": page, ...options.files }, "host");
  const server = await site.serve({ "/book/scanlab/": DIST, "/book/": folder }, options);
  await site.page.goto(`${server.origin}/book/`);
  return server;
}

export const CITIES = "city,visits\nOslo,3\nLima,4\nOslo,5\n";

export const csvFile = (name: string, text: string) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** Drops a file on an element, as a user does from a file manager. */
export async function dropFile(target: Locator, name: string, content: string | Buffer) {
  const base64 = Buffer.from(content).toString("base64");
  const dataTransfer = await target.page().evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0))], file.name));
      return transfer;
    },
    { name, base64 },
  );
  await target.dispatchEvent("drop", { dataTransfer });
}

/** A Parquet file that ends before its footer. */
export const CUT_OFF = `PAR1${"\0".repeat(40)}`;

/** Types in two parts, with a pause between that is long enough for the first to take effect. */
export async function typeWithPause(box: Locator, first: string, second: string) {
  await box.fill(first);
  await box.page().waitForTimeout(700);
  await box.page().keyboard.type(second);
}
