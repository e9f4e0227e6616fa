// Runs the Go core in a worker. The other half of scanlabHost is in wasm/.

import "go-runtime";
import { catalogue, setCatalogue, t } from "../i18n.ts";
import type { FromWorker, ToWorker } from "./protocol.ts";
import { blobSource, type Source, urlSource } from "./sources.ts";

declare const Go: new () => {
  importObject: WebAssembly.Imports;
  exited: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
};

interface Exports {
  mem: WebAssembly.Memory;
  room(size: number): number;
  call(): number;
}

const send = (message: FromWorker) => postMessage(message);
const inputs = new Map<string, Source[]>();
const outputs = new Map<string, Uint8Array<ArrayBuffer>[]>();

function sourcesOf(name: string): Source[] {
  const known = inputs.get(name);
  if (known) return known;
  if (name.startsWith("file:")) {
    throw new Error(t("choose {name} again: a link or a saved page never holds your data", { name: name.slice(5) }));
  }
  const source = urlSource(name);
  if (source.access === "whole") send({ kind: "whole", url: name });
  inputs.set(name, [source]);
  return [source];
}

const host = {
  /** Set by Go as it starts. */
  rest() {},
  messages: () => JSON.stringify(catalogue()),
  progress: (text: string) => send({ kind: "progress", text }),
  open(name: string): string {
    try {
      return JSON.stringify({ files: sourcesOf(name) });
    } catch (fault) {
      return JSON.stringify({ error: (fault as Error).message });
    }
  },
  read(name: string, file: number, offset: number, address: number, length: number): number | string {
    try {
      const bytes = new Uint8Array((sourcesOf(name)[file] as Source).read(offset, length)).subarray(0, length);
      memory(address, length).set(bytes);
      return bytes.length;
    } catch (fault) {
      return (fault as Error).message;
    }
  },
  /** Adds a block to a file that the call produces. */
  append(path: string, address: number, length: number) {
    const blocks = outputs.get(path) ?? [];
    outputs.set(path, blocks);
    blocks.push(memory(address, length).slice());
  },
};

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
let go: InstanceType<typeof Go>;
let engine: Exports;

/** Memory may grow during any call into Go, which ends every view of it. */
const memory = (address: number, length: number) => new Uint8Array(engine.mem.buffer, address >>> 0, length);
const room = (size: number) => memory(engine.room(size), size);

function call(operation: string, request: string): string {
  const bytes = encoder.encode(`${request}\n${operation}`);
  room(bytes.length).set(bytes);
  const size = engine.call();
  if (go.exited) throw new Error("out of memory");
  return decoder.decode(room(size));
}

async function handle(message: ToWorker) {
  if (message.kind === "start") {
    setCatalogue(message.messages);
    Object.assign(globalThis, { scanlabHost: host });
    go = new Go();
    const instance = await WebAssembly.instantiate(message.module, go.importObject);
    engine = instance.exports as unknown as Exports;
    void go.run(instance);
  } else if (message.kind === "files") {
    inputs.set(message.name, message.files.map(blobSource));
  } else {
    const text = call(message.operation, message.request);
    send({ kind: "answer", text, files: [...outputs].map(([path, blocks]) => ({ path, blob: new Blob(blocks) })) });
    outputs.clear();
    host.rest();
  }
}

let turn = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  turn = turn.then(() => handle(data)).catch((fault) => send({ kind: "died", reason: String(fault) }));
});
