import { noChange, nothing } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

type Box = HTMLInputElement | HTMLTextAreaElement;

interface TypedOptions {
  /** False makes the text take effect only at Enter, or when the focus leaves. */
  pause?: boolean;
  /** Leaves the typed text in the box until the value changes, for a `set` that may refuse it. */
  keep?: boolean;
}

type Arguments = [value: string, set: (text: string) => unknown, options?: TypedOptions];

/** How long, in ms, typing must pause before the text takes effect. */
const PAUSE = 600;

/** A user who has selected all of a box is about to type over it, so the new text is selected too. */
function replaceText(box: Box, text: string, focused: boolean) {
  const allSelected = focused && box.selectionStart === 0 && box.selectionEnd === box.value.length;
  box.value = text;
  if (allSelected) box.select();
}

class Typed extends Directive {
  #box?: Box;
  #value?: string;
  #set: Arguments[1] = () => {};
  #options: TypedOptions = {};
  #timer?: ReturnType<typeof setTimeout>;
  /** The box holds text that has not been sent yet. */
  #draft = false;
  /** Text was just sent, so the next value is only the widget's way of writing it. */
  #sent = false;

  render(..._: Arguments) {
    return nothing;
  }

  override update(part: ElementPart, [value, set, options = {}]: Arguments) {
    const box = part.element as Box;
    if (!this.#box) this.#listen(box);
    const changed = value !== this.#value;
    const focused = (box.getRootNode() as ShadowRoot).activeElement === box;
    const replace = focused ? changed && !this.#sent : changed || !options.keep;
    if (replace && !this.#draft && box.value !== value) replaceText(box, value, focused);
    this.#box = box;
    this.#value = value;
    this.#set = set;
    this.#options = options;
    this.#sent = false;
    return noChange;
  }

  #listen(box: HTMLElement) {
    box.addEventListener("input", (event) => {
      this.#draft = true;
      clearTimeout(this.#timer);
      // Text that an input method is still composing is not yet what the user means.
      if (!(event as InputEvent).isComposing) this.#sendAfterPause();
    });
    box.addEventListener("compositionend", () => this.#sendAfterPause());
    box.addEventListener("change", () => this.#send());
    box.addEventListener("blur", () => this.#send());
    box.addEventListener("keydown", ({ key, ctrlKey, metaKey, isComposing }) => {
      const command = ctrlKey || metaKey;
      const enter = key === "Enter" && !isComposing && (command || box instanceof HTMLInputElement);
      const reload = key === "F5" || (command && key === "r");
      // Enter tries a refused text again.
      if (enter && this.#options.keep) this.#draft = true;
      if (enter || reload) this.#send();
    });
  }

  #sendAfterPause() {
    if (this.#options.pause !== false) this.#timer = setTimeout(() => this.#send(), PAUSE);
  }

  #send() {
    clearTimeout(this.#timer);
    if (!this.#draft || !this.#box) return;
    this.#draft = false;
    this.#sent = true;
    this.#set(this.#box.value);
  }
}

/** Binds a box to a text, as in `<input ${typed(text, set)}>`. What the user is typing is never overwritten. */
export const typed = directive(Typed);
