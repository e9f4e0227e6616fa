// Writes what a person typed as an action for the attribute `actions`.
//
// The core reads "insert 1,000" in the plain notation, as two keys, and "insert: 1,000" as a box does, as one.
// The colon is left out where both notations agree.

const SIMPLE_KEY = /^(\d+|[a-z]+)$/i;

export function listAction(verb: string, keys: string[]): string {
  if (keys.every((key) => SIMPLE_KEY.test(key))) return `${verb} ${keys.join(", ")}`;
  const quoted = keys.map((key) => (/[\s,，、;；]/.test(key) ? `"${key}"` : key));
  return `${verb}: ${quoted.join(", ")}`;
}

export function countAction(verb: string, count: string): string {
  return /^\d+$/.test(count) ? `${verb} ${count}` : `${verb}: ${count}`;
}
