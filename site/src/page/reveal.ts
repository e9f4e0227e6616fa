/** Scrolls to a widget, unless its top is in the upper half of the window already. */
export function reveal(widget: Element) {
  const { top } = widget.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) widget.scrollIntoView();
}
