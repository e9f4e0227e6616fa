// A list of texts as one attribute. It reads "a; b" where that gives the same list back, and else is a JSON array.

import { splitList } from "./control.ts";

/** The value of a text that is a JSON array. No layout or query starts with a bracket. */
export function jsonArray(text: string): unknown[] | undefined {
  try {
    return text.trimStart().startsWith("[") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Gives the plain text if `parse` reads the list back from it, and else JSON. */
export function lossless<T>(list: T[], plain: string, parse: (text: string) => T[]): string {
  const json = JSON.stringify(list);
  return JSON.stringify(parse(plain)) === json ? plain : json;
}

export function parseList(text: string): string[] {
  return jsonArray(text)?.map(String) ?? splitList(text, ";");
}

export function formatList(items: string[]): string {
  return lossless(items, items.join("; "), parseList);
}
