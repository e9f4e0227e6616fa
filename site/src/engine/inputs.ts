// Gives the user's files names, since a request holds only text.

import type { NamedBlob } from "./protocol.ts";

const named = new Map<string, NamedBlob[]>();

/** The URLs whose servers ignored a range request, so that they were downloaded whole. */
export const fetchedWhole = new Set<string>();

function withPath(file: Blob | NamedBlob): NamedBlob {
  if (!(file instanceof Blob)) return file;
  return { path: file instanceof File ? file.webkitRelativePath || file.name : "data", blob: file };
}

function same(a: NamedBlob[], b: NamedBlob[]): boolean {
  return a.length === b.length && a.every((file, i) => file.blob === b[i]?.blob && file.path === b[i].path);
}

/** Some files as one table, with the name that they get unless it is taken. */
export function fileInput(chosen: (Blob | NamedBlob)[]): { name: string; files: NamedBlob[] } {
  let files = chosen.map(withPath);
  const [title = "", ...below] = files[0]?.path.split("/") ?? [];
  // The folder that was chosen is no part of the paths, unless its name is a partition's.
  if (below.length > 0 && !title.includes("=") && files.every((file) => file.path.startsWith(`${title}/`))) {
    files = files.map(({ path, blob }) => ({ path: path.slice(title.length + 1), blob }));
  }
  return { name: `file:${title}`, files };
}

/** The first of "name", "name (2)" and so on that is not in use, or that may be used again. */
export function freeName(wanted: string, reusable: (name: string) => boolean): string {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? wanted : `${wanted} (${copy})`;
    if (!named.has(name) || reusable(name)) return name;
  }
}

/** Returns the input's name for some files. It takes no name from other files. */
export function addFiles(chosen: (Blob | NamedBlob)[]): string {
  const { name: wanted, files } = fileInput(chosen);
  const name = freeName(wanted, (used) => same(files, named.get(used) ?? []));
  if (!named.has(name)) named.set(name, files);
  return name;
}

/** Sends "change" when a name has come to mean other files. */
export const fileNames = new EventTarget();

/** Makes a name mean these files, or none. */
export function setFiles(name: string, files: NamedBlob[] | undefined) {
  if (files) named.set(name, files);
  else named.delete(name);
  queueMicrotask(() => fileNames.dispatchEvent(new Event("change")));
}

/** Gives files a name until the returned function is called. A worker that has been sent them keeps them. */
export function lendFiles(name: string, files: NamedBlob[]): () => void {
  named.set(name, files);
  return () => named.delete(name);
}

export function filesOf(input: string): NamedBlob[] | undefined {
  return named.get(input);
}

export function isUrl(input: string): boolean {
  return input !== "" && !/^(sample|file):/.test(input);
}

/** Makes a relative URL absolute, since a worker has another base. */
export function resolveInput(input: string): string {
  return isUrl(input) && URL.canParse(input, document.baseURI) ? new URL(input, document.baseURI).href : input;
}
