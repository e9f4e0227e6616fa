// How the worker reads inputs. Go calls in and waits, so every read is synchronous.

import { t } from "../i18n.ts";
import type { NamedBlob } from "./protocol.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Source {
  path: string;
  size: number;
  /** A URL's server sends either ranges or the whole. */
  access: "local" | "ranges" | "whole";
  read(offset: number, length: number): Uint8Array;
}

export function blobSource({ path, blob }: NamedBlob): Source {
  const read = (offset: number, length: number) => {
    try {
      // Chromium keeps a second copy of each read until a collection, and doesn't count it toward the next.
      // This unused buffer takes no real memory, but does count, and so brings the next collection forward.
      void new ArrayBuffer(Math.min(2 * length, 64 << 20));
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + length)));
    } catch {
      throw new Error(t("{path} has changed or moved since it was chosen; choose it again", { path }));
    }
  };
  return { path, size: blob.size, access: "local", read };
}
