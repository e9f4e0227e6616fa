// The tab's session storage, which outlasts a reload but not the tab. A sandboxed frame has none, and keeps nothing.

import { hash } from "../hash.ts";

/** A key for some kind of work. `identity` is any JSON that tells it from other work of that kind. */
export const sessionKey = (kind: string, identity: unknown) => `scanlab-${kind} ${hash(JSON.stringify(identity))}`;

export function loadFromSession<T>(key: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes what was saved. */
export function saveInSession(key: string, value: unknown) {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Without storage, the work lasts as long as the page.
  }
}
