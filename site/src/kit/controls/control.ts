import { html, nothing } from "lit";
import type { NamedBlob, ScanlabError } from "../../engine/index.ts";
import { sentence } from "../format.ts";

/** What every control is declared with. */
export interface Common<T> {
  label: string;
  /** The default. */
  value: T;
  /** A line of help below it, which the reference of attributes repeats. */
  hint?: string;
  /** Folds it away under "More options". */
  advanced?: boolean;
  /** Says that it changes only the drawing, so that nothing is computed again. */
  view?: boolean;
  /** Says that it makes sense for one table only, so that it goes back to its default when the user picks another. */
  ofInput?: boolean;
  /**
   * Lets a control that is `ofInput` keep its value for another table: as far as it fits,
   * also where it doesn't if the user typed it, or always. A preset's value is never kept.
   */
  keep?: "fitting" | "typed" | "always";
  /** Gives it a row of its own. */
  wide?: boolean;
  /** The field of the request whose errors it shows, where that is not its own name. */
  field?: string;
}

/** A value, its text as an attribute, and the way to edit it. */
export interface Control<T, O = Common<T>> extends Common<T> {
  /** What the attribute takes, for the reference. */
  takes: string;
  /** Marks a value that may be a URL to fetch, which a link may not do unasked. */
  fetches?: boolean;
  /** Throws an error that says what is allowed. */
  parse(text: string): T;
  format(value: T): string;
  /** Finds a mistake in one item of a list, whose other items stay on show. Its field is a path in the list, such as "2". */
  check?(value: T): { message: string; field: string } | undefined;
  render?(field: Field<T>, options: Partial<O>): unknown;
}

/** A control as it now stands in a widget. */
export interface Field<T> {
  id: string;
  value: T;
  /** The attribute's text, where it could not be read. */
  invalid?: string;
  /** What the widget uses in place of an empty text. */
  standIn?: string;
  error?: ScanlabError;
  locked: boolean;
  /** All the widget's values. */
  values: Record<string, unknown>;
  set(value: T): void;
  setText(text: string): void;
  /** For a picker of tables: the files and URLs that it has opened, and the way to try another. */
  tables: { opened: string[]; open(source: TableSource): void };
}

/** An input's name, or files that have none yet. */
export type TableSource = string | (File | NamedBlob)[];

export type Controls = Record<string, Control<unknown, never> | Control<unknown, object>>;
export type Values<C extends Controls> = { [N in keyof C]: C[N]["value"] };
export type Options<K> = K extends Control<infer _, infer O> ? O : never;

/** Builds a control. `draw` gets the declared options, with those of the moment laid over them. */
export function define<T, O extends Common<T>>(
  options: O,
  text: Pick<Control<T>, "takes" | "parse" | "format" | "check">,
  draw: (field: Field<T>, options: O) => unknown,
): Control<T, O> {
  return { ...options, ...text, render: (field, more) => draw(field, { ...options, ...more }) };
}

export const plainText = (takes: string) => ({ takes, parse: String, format: String });

/** A button that would mend an error. */
export interface Remedy {
  label: string;
  apply(): void;
}

export interface Fault extends Error {
  remedies?: Remedy[];
}

/** Splits a list at a separator, except inside single or double quotes. */
export function splitList(text: string, separator: "," | ";"): string[] {
  const items = text.match(new RegExp(`(?:"[^"]*"|'[^']*'|[^${separator}])+`, "g")) ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}

export function message(id: string, { message: text, remedies }: Fault, extra: unknown = nothing) {
  const buttons = remedies?.map(({ label, apply }) => html`<button type="button" @click=${apply}>${label}</button>`);
  const row = buttons?.length ? html`<div class="row">${buttons}</div>` : nothing;
  return html`<div class="error" id=${id} role="alert">${sentence(text)}${extra}${row}</div>`;
}

type Labelled = Pick<Field<unknown>, "id" | "error">;

/** The help and the message below a control. Its input names them with `aria-describedby="${id}-help"`. */
export function help({ id, error }: Labelled, hint?: unknown, extra?: unknown) {
  return html`<div id="${id}-help" class="help">${error ? message(`${id}-error`, error, extra) : hint}</div>`;
}

/** Puts a label above an input that has the field's id, and its help below. */
export function labelled(field: Labelled, options: Omit<Common<unknown>, "value">, input: unknown, extra?: unknown) {
  return html`<div class="control ${options.wide ? "wide" : ""}">
    <label for=${field.id} id="${field.id}-label">${options.label}</label>${input}${help(field, options.hint, extra)}
  </div>`;
}

export const textOf = (event: Event) => (event.target as HTMLInputElement).value;
