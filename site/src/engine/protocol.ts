// The messages between a page and its workers.

import type { Error as Failure } from "./api.gen.ts";
import type { Version } from "./version.ts";

export interface NamedBlob {
  path: string;
  blob: Blob;
}

export interface Progress {
  step: string;
  /** From 0 to 1. */
  done: number;
  /** The result so far, from an operation that gives one. */
  partial?: unknown;
}

export interface Call {
  kind: "call";
  operation: string;
  request: string;
  input: string;
  /** The version of a URL that the call must read. By default it reads the newest. */
  version?: Version;
}

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module; messages: Record<string, string> }
  | { kind: "files"; name: string; files: NamedBlob[] }
  | Call;

export type FromWorker =
  | { kind: "progress"; text: string }
  | { kind: "whole"; url: string }
  | { kind: "answer"; text: string; files: NamedBlob[]; version?: Version }
  | { kind: "died"; reason: string };

export type Answer = { result: unknown; error?: undefined } | { error: Failure };
