// Keeps what the user changes in the widget of embed.html over a reload.
// The address can't hold it: when the page around a frame reloads, the frame starts again from its src.

import { loadFromSession, saveInSession, sessionKey } from "../kit/session.ts";

/** The frame's position among its page's frames, which tells apart two with one address. */
function position(): number {
  for (let at = 0; at < parent.length; at++) if (parent[at] === window) return at;
  return -1;
}

const page = window === parent ? "" : document.referrer;
const key = sessionKey("frame", [location.href, page, position()]);

/** Opened by itself through a link, the page shows what the link says. */
function isFollowedLink(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return window === parent && navigation?.type === "navigate";
}

/** Saves the widget's attributes at each change, and returns those that were saved before the reload. */
export function keepChanges(element: HTMLElement): Map<string, string> | undefined {
  if (isFollowedLink()) saveInSession(key, undefined);
  element.addEventListener("scanlab-change", (event) => saveInSession(key, (event as CustomEvent).detail.attributes));
  const saved = loadFromSession<Record<string, string>>(key);
  return saved && new Map(Object.entries(saved));
}
