// A browser drops the focus to the body when its element is removed or disabled, and a keyboard's user is then lost.

const FOCUSABLE = "button, input, select, textarea, summary, a[href], [tabindex]";

/** Moves the focus, and says whether the element took it. One that is disabled or hidden does not. */
function focused(root: ShadowRoot, element: HTMLElement): boolean {
  if (!element.isConnected || element.matches(":disabled")) return false;
  element.focus({ preventScroll: true });
  return root.activeElement === element;
}

/** Draws. If that takes the focus from an element, the nearest one that is left gets it. */
export function keepingFocus(root: ShadowRoot, draw: () => void) {
  const active = root.activeElement as HTMLElement | null;
  const before = active ? [...root.querySelectorAll<HTMLElement>(FOCUSABLE)] : [];
  draw();
  if (!active || (active.isConnected && !active.matches(":disabled"))) return;
  if (root.activeElement && root.activeElement !== active) return;
  const place = before.indexOf(active);
  const after = [...root.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const distance = (element: HTMLElement) => Math.abs(after.indexOf(element) - place);
  after.toSorted((a, b) => distance(a) - distance(b)).some((element) => focused(root, element));
}
