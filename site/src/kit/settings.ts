import { addFiles, filesOf, ScanlabError } from "../engine/index.ts";
import type { Control, Controls, Values } from "./controls/control.ts";

/** pageBytes is the attribute page-bytes. */
export const attributeOf = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The attributes that every widget takes, besides those of its controls. */
export const COMMON = ["lock", "hide", "theme", "concealed"];

const inlineInputs = new Map<string, string>();

/** The CSV that is written inside an element, less the indentation of the page's source. */
export function inlineCsv(host: HTMLElement): string | undefined {
  const text = host.querySelector(':scope > script[type="text/csv"], :scope > [data-csv]')?.textContent;
  const lines = text?.replace(/^\s*\n|\s+$/g, "").split("\n");
  const indent = /^[ \t]*/.exec(lines?.[0] ?? "")?.[0] ?? "";
  return lines?.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n");
}

function inlineInput(host: HTMLElement): string | undefined {
  const csv = inlineCsv(host);
  if (csv && !inlineInputs.has(csv)) inlineInputs.set(csv, addFiles([new File([`${csv}\n`], "inline.csv")]));
  return csv && inlineInputs.get(csv);
}

/** A widget's values, which live in its element's attributes. */
export class Settings<C extends Controls> {
  values = {} as Values<C>;
  /** Why attributes could not be read, by control. Their values stay the last good ones. */
  faults = new Map<string, ScanlabError>();
  readonly controls: Record<string, Control<unknown>>;
  #host: HTMLElement;
  #seen = new Map<string, unknown>();
  /** The text that the user last gave each control. */
  #edits = new Map<string, string | null>();

  constructor(host: HTMLElement, controls: C) {
    this.#host = host;
    this.controls = controls as Record<string, Control<unknown>>;
  }

  /** Reads the attributes, and returns the controls whose text has changed. */
  read(): Control<unknown>[] {
    const values: Record<string, unknown> = { ...this.values };
    const changed = [];
    for (const [name, control] of Object.entries(this.controls)) {
      const text = this.text(name) ?? (name === "input" ? inlineInput(this.#host) : null) ?? null;
      // A file that a link asked for arrives under the name that the attribute already has.
      const seen = filesOf(text ?? "") ?? text;
      if (this.#seen.get(name) === seen) continue;
      this.#seen.set(name, seen);
      changed.push(control);
      this.faults.delete(name);
      try {
        values[name] = text === null ? control.value : control.parse(text);
        const mistake = control.check?.(values[name]);
        if (mistake) this.faults.set(name, new ScanlabError({ ...mistake, field: `${name}.${mistake.field}` }));
      } catch (fault) {
        values[name] ??= control.value;
        this.faults.set(name, new ScanlabError({ message: (fault as Error).message, field: name }));
      }
    }
    this.values = values as Values<C>;
    return changed;
  }

  text(name: string): string | null {
    return this.#host.getAttribute(attributeOf(name));
  }

  /** Undefined puts a control back to its default. */
  write(name: string, value: unknown) {
    const control = this.controls[name];
    this.writeText(name, value === undefined || !control ? null : control.format(value));
  }

  writeText(name: string, text: string | null) {
    if (text === null) this.#host.removeAttribute(attributeOf(name));
    else this.#host.setAttribute(attributeOf(name), text);
  }

  /** Records that a control's present text is the user's own work. */
  markEdited(name: string) {
    this.#edits.set(name, this.text(name));
  }

  isEdited(name: string): boolean {
    return this.#edits.get(name) === this.text(name);
  }

  /** Whether the attribute lock or hide names a control or a part. An empty lock names all. */
  listed(list: "lock" | "hide", name: string): boolean {
    const text = this.#host.getAttribute(list);
    return (list === "lock" && text === "") || (text ?? "").split(/[\s,]+/).includes(attributeOf(name));
  }

  /** The attributes that would set another element up like this one. */
  attributes(): [string, string][] {
    const names = [...Object.keys(this.controls).map(attributeOf), "lock", "hide"];
    return [...this.#host.attributes]
      .filter(({ name }) => names.includes(name))
      .map(({ name, value }) => [name, value]);
  }

  /** Finds the control for a field of a request, such as "sql" or "layouts.2". */
  blamed(field = ""): string | undefined {
    const [head = ""] = field.split(".");
    const named = Object.entries(this.controls).find(([name, control]) => (control.field ?? name) === head)?.[0];
    return named ?? (Object.hasOwn(this.controls, head) ? head : undefined);
  }
}
