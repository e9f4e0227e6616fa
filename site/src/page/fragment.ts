// A page's state as a URL fragment:
//
//   #v=1&check=1k9z3a&compare.sql=SELECT+…&height-2.rows=500&unset=height.fill
//
// It holds only what differs from the page's source. The check, which a link written by hand may leave out,
// stands first, so that a link that was cut short is known for it.

import { hash } from "../hash.ts";

export const VERSION = 1;

/** Attributes by "widget.attribute". Null removes one. */
export type State = Record<string, string | null>;

const check = (fields: URLSearchParams) => hash(String(fields)).toString(36);

export function toFragment(state: State): string {
  const fields = new URLSearchParams(
    Object.entries(state).map(([key, value]) => (value === null ? ["unset", key] : [key, value])),
  );
  return fields.size === 0 ? "" : `#v=${VERSION}&check=${check(fields)}&${fields}`;
}

/** Undefined means that the fragment is damaged, or of another version. */
export function fromFragment(fragment: string): State | undefined {
  if (fragment.length <= 1) return {};
  const fields = new URLSearchParams(fragment.slice(1));
  const version = fields.get("v");
  const expected = fields.get("check");
  fields.delete("v");
  fields.delete("check");
  const entries = [...fields].map(([key, value]) => (key === "unset" ? [value, null] : [key, value]));
  const wellFormed = entries.length > 0 && entries.every(([key]) => /^[\w-]+\.[\w-]+$/.test(key ?? ""));
  const whole = expected === null || expected === check(fields);
  return version === String(VERSION) && wellFormed && whole ? Object.fromEntries(entries) : undefined;
}
