import type { WriteRequest } from "../engine/api.gen.ts";
import type { NamedBlob } from "../engine/index.ts";
import { type Run, saveFile } from "./index.ts";

/** Saves a layout as one file, or as a zip of its folders. It is named after its table, and a sample says that it is one. */
export async function downloadLayout(run: Run, request: WriteRequest) {
  const table = /([^/:.]+)[^/:]*$/.exec(request.input.replace(/^(sample:\w+)\/.*/, "$1"))?.[1] ?? "table";
  const files: NamedBlob[] = [];
  const { rows } = await run.call("write", { ...request, zip: true }, { onFile: (file) => files.push(file) });
  const name = request.sample ? `${table}-sample-of-${rows}-rows` : table;
  for (const { path, blob } of files) {
    const renamed = path.replace(/^table/, () => name);
    saveFile(renamed, blob);
  }
}
