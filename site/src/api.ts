// The JS API, behind the functions that scanlab.js exports.

import { useLanguage } from "./assets.ts";
import type { Written } from "./engine/api.gen.ts";
import { addFiles, type CallOptions, engine, type Operation, type Request, type Result } from "./engine/index.ts";
import { parallel } from "./engine/parallel.ts";

type Source = string | URL | Blob | Iterable<File>;
type Loose<O extends Operation> = Omit<Request<O>, "input"> & { input?: Source };
type Options = Pick<CallOptions, "signal" | "onProgress">;

export type Bound<O extends Operation> = (request: Loose<O>, options?: Options) => Promise<Result<O>>;

function nameOf(input: Source): string {
  if (typeof input === "string" || input instanceof URL) return String(input);
  return addFiles(input instanceof Blob ? [input] : [...input]);
}

function query(request: Request<"query">, options: CallOptions) {
  if (request.workers !== undefined) return parallel.query(request, options);
  if (request.layout || !request.input?.startsWith("file:")) return engine.call("query", request, options);
  return parallel.query({ ...request, cores: navigator.hardwareConcurrency }, options);
}

async function send<O extends Operation>(operation: O, request: Loose<O>, options: CallOptions): Promise<Result<O>> {
  await useLanguage(document.documentElement.lang);
  const named = request.input ? { ...request, input: nameOf(request.input) } : request;
  if (operation === "query") return query(named as Request<"query">, options) as Promise<Result<O>>;
  return engine.call(operation, named as Request<O>, options);
}

/** Runs any operation of the core. */
export function call<O extends Operation>(operation: O, request: Loose<O>, options: Options = {}) {
  return send(operation, request, options);
}

/** Writes a layout, and resolves to its files. */
export async function write(request: Loose<"write">, options: Options = {}) {
  const blobs = new Map<string, Blob>();
  const written: Written = await send("write", request, { ...options, onFile: (f) => blobs.set(f.path, f.blob) });
  return { ...written, files: written.files.map((file) => ({ ...file, blob: blobs.get(file.path) as Blob })) };
}
