import { filesOf } from "../../engine/inputs.ts";

/** The largest file, in bytes, that a snippet carries. */
export const LARGEST_CSV = 50_000;

/** The text of a user's file, if it is a small CSV that reads the same from inside an element. */
export async function smallCsv(input: string): Promise<string | undefined> {
  const [file, ...others] = filesOf(input) ?? [];
  if (!file || others.length > 0 || file.blob.size > LARGEST_CSV || !/^[^/]*\.(csv|tsv|txt)$/i.test(file.path)) {
    return undefined;
  }
  const whole = await file.blob.text().catch(() => "");
  const text = whole.replace(/\r?\n$/, "");
  // A page holds only UTF-8, and an element drops the space around its table.
  const faithful = text === text.trim() && !text.includes("\uFFFD") && !text.includes("\0");
  return faithful && text !== "" ? text : undefined;
}
