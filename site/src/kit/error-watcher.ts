/** Finds out whether the first error beside a control has been scrolled out of view. */
export class ErrorWatcher {
  /** That error, while it can't be seen. */
  unseen?: Element;
  #watched: Element | null = null;
  #observer: IntersectionObserver;
  #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
    this.#observer = new IntersectionObserver((entries) => {
      const last = entries.at(-1);
      this.unseen = last?.isIntersecting ? undefined : last?.target;
      changed();
    });
  }

  /** Call it after each drawing. */
  watch(root: ShadowRoot) {
    const error = root.querySelector(".body .help > .error");
    if (error === this.#watched) return;
    this.stop();
    this.#watched = error;
    if (error) this.#observer.observe(error);
  }

  stop() {
    this.#observer.disconnect();
    this.#watched = null;
    if (this.unseen) this.#changed();
    this.unseen = undefined;
  }
}
