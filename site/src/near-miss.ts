/** How many letters must be added, dropped, changed or swapped to turn one word into another. */
function distance(a: string, b: string, most: number): number {
  if (a === b) return 0;
  if (most < 0) return Number.POSITIVE_INFINITY;
  if (a[0] === b[0]) return distance(a.slice(1), b.slice(1), most);
  const edits = [
    [a.slice(1), b],
    [a, b.slice(1)],
    [a.slice(1), b.slice(1)],
    [a.charAt(1) + a.charAt(0) + a.slice(2), b],
  ] as const;
  return 1 + Math.min(...edits.map(([x, y]) => distance(x, y, most - 1)));
}

/** The known name that an unknown one is probably a slip for. */
export function nearMiss(name: string, known: string[]): string | undefined {
  const most = name.length < 6 ? 1 : 2;
  return known.includes(name) ? undefined : known.find((other) => distance(name, other, most) <= most);
}
