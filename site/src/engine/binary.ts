import { assetUrl } from "../assets.ts";
import { t } from "../i18n.ts";
import type { Operations } from "./api.gen.ts";

const modules = new Map<string, Promise<WebAssembly.Module>>();

/**
 * The small engine if it has this operation, unless the page has the full one anyway.
 * The small engine answers `missing` where it needs a rare format or codec.
 */
export function engineFor(operation: keyof Operations): string {
  const smallMayDo = ASSETS.smallOperations.includes(operation) && !modules.has(ASSETS.engine);
  return smallMayDo ? ASSETS.small : ASSETS.engine;
}

async function compile(file: string): Promise<WebAssembly.Module> {
  const response = await fetch(assetUrl(file));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  // Some servers mark a .gz file as an encoding, and the browser has then unpacked it already.
  const [probe, body] = (response.body as ReadableStream<Uint8Array<ArrayBuffer>>).tee();
  const reader = probe.getReader();
  const packed = (await reader.read()).value?.[0] === 0x1f;
  void reader.cancel();
  const stream = packed ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** Whether the browser takes a module whose one function is `i32.const 0`, `i8x16.splat`, `drop`. */
function hasVectors(): boolean {
  const module = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11];
  return globalThis.WebAssembly?.validate(new Uint8Array(module));
}

/** Compiles an engine once for all workers. A failed download is tried again by the next call. */
export function compiled(file: string): Promise<WebAssembly.Module> {
  const module =
    modules.get(file) ??
    compile(file).catch((fault: Error) => {
      modules.delete(file);
      if (!hasVectors()) {
        throw new Error(
          t(
            "this browser lacks WebAssembly SIMD, which the engine needs; use a current Chrome, Edge, Firefox or Safari",
          ),
        );
      }
      throw new Error(t("the engine could not be loaded ({reason})", { reason: fault.message }));
    });
  modules.set(file, module);
  return module;
}

/** A worker that was started before any call needed it. */
let earlyWorker: Worker | undefined;

/** Starts a worker, and fetches and compiles the engine for an operation meanwhile. The call that needs them reports any failure. */
export function preload(operation: keyof Operations) {
  const isFirstEngine = modules.size === 0;
  compiled(engineFor(operation)).catch(() => {});
  if (!isFirstEngine || earlyWorker) return;
  earlyWorker = newWorker();
  // If it fails before it is taken, the call starts another, and hears of that one's failure.
  earlyWorker.onerror = (event) => {
    event.preventDefault();
    earlyWorker = undefined;
  };
}

export function startWorker(): Worker {
  const worker = earlyWorker ?? newWorker();
  earlyWorker = undefined;
  return worker;
}

/** A worker can't start from another origin's URL, and a strict policy may forbid one from a blob. */
function newWorker(): Worker {
  const url = assetUrl(ASSETS.worker);
  if (url.origin === globalThis.origin || url.protocol === "blob:") return new Worker(url, { name: "scanlab" });
  const loader = new Blob([`importScripts(${JSON.stringify(url.href)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(loader), { name: "scanlab" });
}
