import { ScanlabError } from "../engine/index.ts";
import type { Control, Controls, Values } from "./controls/control.ts";
import { type Attributes, attributeOf, isHidden, isLocked, writeAttribute } from "./element.ts";
import { inlineInput } from "./inline-csv.ts";
import { identityOf } from "./tables/inputs.ts";

/** A widget's values, which live in its element's attributes. */
export class Settings<C extends Controls> {
  values = {} as Values<C>;
  /** Why attributes could not be read, by control. Their values stay the last good ones. */
  faults = new Map<string, ScanlabError>();
  readonly controls: Record<string, Control<unknown>>;
  readonly host: HTMLElement;
  #seen = new Map<string, unknown>();
  /** The text that the user last gave each control. */
  #edits = new Map<string, string | null>();

  constructor(host: HTMLElement, controls: C) {
    this.host = host;
    this.controls = controls as Record<string, Control<unknown>>;
  }

  /** Reads the attributes, and returns the controls whose text has changed. */
  read(): Control<unknown>[] {
    const values: Record<string, unknown> = { ...this.values };
    const changed = [];
    for (const [name, control] of Object.entries(this.controls)) {
      const inline = name === "input" ? inlineInput(this.host) : undefined;
      const text = this.text(name) ?? inline ?? null;
      // A file that a link asked for arrives under the name that the attribute already has.
      const identity = text && identityOf(text);
      if (this.#seen.get(name) === identity) continue;
      this.#seen.set(name, identity);
      changed.push(control);
      values[name] = this.#parse(name, control, text);
    }
    this.values = values as Values<C>;
    return changed;
  }

  #parse(name: string, control: Control<unknown>, text: string | null): unknown {
    this.faults.delete(name);
    try {
      const value = text === null ? control.value : control.parse(text);
      const mistake = control.check?.(value);
      if (mistake) this.faults.set(name, new ScanlabError({ ...mistake, field: `${name}.${mistake.field}` }));
      return value;
    } catch (fault) {
      this.faults.set(name, new ScanlabError({ message: (fault as Error).message, field: name }));
      return this.values[name] ?? control.value;
    }
  }

  text(name: string): string | null {
    return this.host.getAttribute(attributeOf(name));
  }

  /** Undefined puts a control back to its default. */
  write(name: string, value: unknown) {
    const control = this.controls[name];
    this.writeText(name, value === undefined || !control ? null : control.format(value));
  }

  writeText(name: string, text: string | null) {
    writeAttribute(this.host, attributeOf(name), text);
  }

  /** Records that a control's present text is the user's own work. */
  markEdited(name: string) {
    this.#edits.set(name, this.text(name));
  }

  isEdited(name: string): boolean {
    return this.#edits.get(name) === this.text(name);
  }

  /** Whether the widget has a control, and the user may change it. */
  isFree(name: string): boolean {
    return name in this.controls && !isLocked(this.host, name);
  }

  /** Whether the attribute hide names neither a control nor all controls. */
  isVisible(name: string): boolean {
    return !isHidden(this.host, name) && !isHidden(this.host, "controls");
  }

  /** The attributes that would set another element up like this one. */
  attributes(): Attributes {
    const names = [...Object.keys(this.controls).map(attributeOf), "lock", "hide"];
    return [...this.host.attributes].filter(({ name }) => names.includes(name)).map(({ name, value }) => [name, value]);
  }

  /** Finds the control for a field of a request, such as "sql" or "layouts.2". */
  blamed(field = ""): string | undefined {
    const [head = ""] = field.split(".");
    const named = Object.entries(this.controls).find(([name, control]) => (control.field ?? name) === head)?.[0];
    return named ?? (Object.hasOwn(this.controls, head) ? head : undefined);
  }
}
