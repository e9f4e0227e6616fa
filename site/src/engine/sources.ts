// How the worker reads inputs. Go calls in and waits, so every read is synchronous.

import { t } from "../i18n.ts";
import type { NamedBlob } from "./protocol.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Source {
  path: string;
  size: number;
  /** A URL's server sends either ranges or the whole. */
  access: "local" | "ranges" | "whole";
  read(offset: number, length: number): ArrayBuffer;
}

export function blobSource({ path, blob }: NamedBlob): Source {
  const read = (offset: number, length: number) => {
    try {
      // Chromium keeps a second copy of each read until a collection, and doesn't count it toward the next.
      // Memory that is never touched takes no room, but does count.
      void new ArrayBuffer(Math.min(2 * length, 64 << 20));
      return new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + length));
    } catch {
      throw new Error(t("{path} has changed or moved since it was chosen; choose it again", { path }));
    }
  };
  return { path, size: blob.size, access: "local", read };
}

function request(method: string, url: string, type: XMLHttpRequestResponseType, range?: string): XMLHttpRequest {
  const xhr = new XMLHttpRequest();
  try {
    xhr.open(method, url, false);
    xhr.responseType = type;
    if (range) xhr.setRequestHeader("Range", `bytes=${range}`);
    xhr.send();
  } catch {
    throw new Error(
      t("{url} could not be fetched: check the address, and that its server sends CORS headers", { url }),
    );
  }
  if (xhr.status >= 400) throw new Error(t("{url} answered with HTTP status {status}", { url, status: xhr.status }));
  return xhr;
}

/** Another origin may hide Content-Range, but never Content-Length. */
function sizeOf(url: string, probe: XMLHttpRequest): number {
  const total = /^content-range:.*\/(\d+)/im.exec(probe.getAllResponseHeaders())?.[1];
  return Number(total ?? request("HEAD", url, "blob").getResponseHeader("Content-Length"));
}

/** Reads a URL by ranges, or whole where its server ignores them. */
export function urlSource(url: string): Source {
  const path = new URL(url).pathname.split("/").pop() || "data";
  const probe = request("GET", url, "blob", "0-0");
  const whole = (blob: Blob): Source => ({ ...blobSource({ path, blob }), access: "whole" });
  if (probe.status !== 206) return whole(probe.response);
  const size = sizeOf(url, probe);
  if (!size) return whole(request("GET", url, "blob").response);
  const read = (offset: number, length: number) => {
    const xhr = request("GET", url, "arraybuffer", `${offset}-${offset + length - 1}`);
    return xhr.status === 206 ? xhr.response : xhr.response.slice(offset, offset + length);
  };
  return { path, size, access: "ranges", read };
}
