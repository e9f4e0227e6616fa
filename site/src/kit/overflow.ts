// Many browsers hide their scroll bars, so a table that is wider than its box needs a sign of its own.

import { t } from "../i18n.ts";

const watched = new WeakSet<Element>();
let watcher: ResizeObserver | undefined;

/** At the last column the sign is empty but keeps its room, so that the table doesn't jump. */
function mark(box: HTMLElement) {
  const overflow = box.scrollWidth - box.clientWidth;
  if (overflow <= 1) delete box.dataset.more;
  else box.dataset.more = overflow - Math.abs(box.scrollLeft) > 1 ? t("More columns →") : "";
}

/** Gives each table's scrolling box a sign while it has more columns than it shows. */
export function markOverflow(root: ShadowRoot) {
  watcher ??= new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const box = target.closest<HTMLElement>(".scroll");
      // The sign changes the size of the box, which an observer must not do in its own turn.
      if (box?.isConnected) requestAnimationFrame(() => mark(box));
    }
  });
  for (const table of root.querySelectorAll(".scroll > table")) {
    const box = table.parentElement as HTMLElement;
    if (watched.has(table)) continue;
    watched.add(table);
    watcher.observe(box);
    watcher.observe(table);
    box.addEventListener("scroll", () => mark(box), { passive: true });
  }
}
