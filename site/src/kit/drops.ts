// Files that are dropped on a widget.

import type { NamedBlob } from "../engine/index.ts";

async function walk(entry: FileSystemEntry): Promise<NamedBlob[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedBlob[] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

/** The files that were dropped, with those inside dropped folders. */
export async function droppedFiles(transfer: DataTransfer): Promise<(File | NamedBlob)[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(walk))).flat();
}

/** Takes the files that are dropped on a widget, while it wants them. */
export function acceptDrops(root: ShadowRoot, wanted: () => boolean, take: (files: (File | NamedBlob)[]) => void) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    root.addEventListener(type, async (event) => {
      const { dataTransfer } = event as DragEvent;
      if (event.defaultPrevented || !dataTransfer?.types.includes("Files") || !wanted()) return;
      event.preventDefault();
      root.querySelector(".widget")?.toggleAttribute("data-dropping", type === "dragover");
      const files = type === "drop" ? await droppedFiles(dataTransfer) : [];
      if (files.length > 0) take(files);
    });
  }
}
