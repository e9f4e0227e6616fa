// Runs a query over decoded columns, for the peers that only read. It is the code that their users would write.

import { type Cell, LIMIT, type Query } from "../race/work.ts";

type Value = Cell | bigint | undefined;

/** Timestamps are microseconds. */
export type Columns = Record<string, ArrayLike<Value>>;

interface Group {
  keys: Cell[];
  n: number;
  total: number | null;
  inner?: Map<Value, Group>;
}

const cell = (value: Value): Cell => (typeof value === "bigint" ? Number(value) : (value ?? null));

/** Orders rows with nulls last, whichever the direction. */
export function compare(a: Cell[], b: Cell[], sign = 1): number {
  for (let i = 0; i < a.length; i++) {
    const x = a[i] ?? null;
    const y = b[i] ?? null;
    if (x !== y) return x === null ? 1 : y === null ? -1 : x < y ? -sign : sign;
  }
  return 0;
}

/** Whether a row group with these bounds may hold a row that passes. */
export function mayMatch({ where }: Query, min: Value, max: Value): boolean {
  const low = cell(min);
  const high = cell(max);
  if (!where || where.op === "contains" || low === null || high === null) return true;
  return where.op === ">" ? high > where.value : low <= where.value && where.value <= high;
}

function selection({ where }: Query, columns: Columns, n: number): number[] | undefined {
  if (!where) return undefined;
  const { op, value } = where;
  const values = columns[where.column] ?? [];
  const rows: number[] = [];
  for (let i = 0; i < n; i++) {
    const v = cell(values[i]);
    if (v !== null && (op === ">" ? v > value : op === "=" ? v === value : String(v).includes(String(value))))
      rows.push(i);
  }
  return rows;
}

export class Evaluation {
  #query: Query;
  #root: Group = { keys: [], n: 0, total: null };
  #groups: Group[] = [];
  #distinct = new Set<Value>();
  #top: Cell[][] = [];

  constructor(query: Query) {
    this.#query = query;
  }

  add(columns: Columns) {
    const q = this.#query;
    const n = Object.values(columns)[0]?.length ?? 0;
    const named = (name = "") => columns[name] ?? [];
    if (q.top) return this.#addTop(q.top.map(named), n);
    if (q.distinct) {
      const values = named(q.distinct);
      for (let i = 0; i < n; i++) this.#distinct.add(values[i] ?? null);
      return;
    }
    const keys = (q.keys ?? []).map(named);
    if (q.day) keys.unshift(Int32Array.from(named(q.day), (micros) => Math.floor(Number(micros) / 864e8)));
    this.#addGroups(keys, q.sum ? named(q.sum) : undefined, selection(q, columns, n), n);
  }

  #addGroups(keys: ArrayLike<Value>[], summed: ArrayLike<Value> | undefined, rows: number[] | undefined, n: number) {
    for (let at = 0, end = rows?.length ?? n; at < end; at++) {
      const i = rows?.[at] ?? at;
      let group = this.#root;
      for (let k = 0; k < keys.length; k++) {
        const key = keys[k]?.[i] ?? null;
        group = group.inner?.get(key) ?? this.#newGroup(group, key, k === keys.length - 1);
      }
      group.n++;
      const value = summed?.[i] ?? null;
      if (value !== null) group.total = (group.total ?? 0) + Number(value);
    }
  }

  #newGroup(outer: Group, key: Value, last: boolean): Group {
    const group = { keys: [...outer.keys, cell(key)], n: 0, total: null };
    outer.inner = (outer.inner ?? new Map()).set(key, group);
    if (last) this.#groups.push(group);
    return group;
  }

  #addTop(columns: ArrayLike<Value>[], n: number) {
    let least = this.#top[LIMIT - 1]?.[0] ?? null;
    for (let i = 0, [first = []] = columns; i < n; i++) {
      if (least !== null && Number(first[i]) < Number(least)) continue;
      this.#top.push(columns.map((column) => cell(column[i])));
      this.#top = this.#top.sort((a, b) => compare(a, b, -1)).slice(0, LIMIT);
      least = this.#top[LIMIT - 1]?.[0] ?? null;
    }
  }

  rows(): Cell[][] {
    const q = this.#query;
    if (q.top) return this.#top;
    if (q.distinct) return [[this.#distinct.size - Number(this.#distinct.has(null))]];
    const least =
      Uint32Array.from(this.#groups, ({ n }) => n)
        .sort()
        .at(-LIMIT) ?? 0;
    const largest = this.#groups.filter(({ n }) => n >= least).sort((a, b) => b.n - a.n || compare(a.keys, b.keys));
    return (q.keys ? largest.slice(0, LIMIT) : [this.#root]).map(({ keys, n, total }) => [
      ...keys.map((key, k) => (q.day && k === 0 ? new Date(Number(key) * 864e5).toISOString().slice(0, 10) : key)),
      ...(q.sum ? [n, total] : [n]),
    ]);
  }
}
