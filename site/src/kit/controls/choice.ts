import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { t } from "../../i18n.ts";
import { type Common, type Control, define, type Field, help, labelled, textOf } from "./control.ts";

/** A value, or a value with the label to show for it. */
export type Option<T extends string = string> = T | { value: T; label: string };

interface ChoiceOptions<T extends string, V> extends Common<V> {
  /** Leave it empty where the list is only known later, and pass it to `this.control`. */
  options: readonly Option<T>[];
  /** Shows a single choice as a row of buttons, not as a menu. */
  buttons?: boolean;
}

function withLabels<T extends string>(options: readonly Option<T>[]) {
  return options.map((option) => (typeof option === "string" ? { value: option, label: option } : option));
}

function checker<T extends string>({ label, options }: { label: string; options: readonly Option<T>[] }) {
  const values = withLabels(options).map((option) => option.value);
  const list = values.join(", ");
  const check = (text: string) => {
    if (values.length === 0 || values.includes(text as T)) return text as T;
    throw new Error(t("{label} can't be “{text}”; choose from {list}", { label, text, list }));
  };
  return { list, check };
}

export function menu(field: Field<string>, options: readonly Option[]) {
  const list = withLabels(options);
  if (!list.some((option) => option.value === field.value)) list.unshift({ value: field.value, label: field.value });
  return html`<select id=${field.id} ?disabled=${field.locked} aria-describedby="${field.id}-help"
    @change=${(e: Event) => field.set(textOf(e))}>
    ${list.map(({ value, label }) => html`<option value=${value} .selected=${live(value === field.value)}>${label}</option>`)}
  </select>`;
}

function group<T extends string, V>(
  field: Field<V>,
  options: ChoiceOptions<T, V>,
  type: "radio" | "checkbox",
  pick: (value: T) => V,
) {
  const chosen: unknown[] = [field.value].flat();
  const button = ({ value, label }: { value: T; label: string }) =>
    html`<label class="chip"><input type=${type} name=${field.id} value=${value} .checked=${live(chosen.includes(value))}
      @change=${() => field.set(pick(value))}>${label}</label>`;
  return html`<fieldset class="control ${options.wide ? "wide" : ""}" ?disabled=${field.locked} aria-describedby="${field.id}-help">
    <legend>${options.label}</legend>
    <div class="row">${withLabels(options.options).map(button)}</div>${help(field, options.hint)}
  </fieldset>`;
}

/** One of a list. */
export function choice<T extends string = string>(
  options: ChoiceOptions<NoInfer<T>, NoInfer<T>>,
): Control<T, ChoiceOptions<T, T>> {
  const { list, check } = checker(options);
  return define(options, { takes: list || "a name", parse: check, format: String }, (field, o) =>
    o.buttons ? group(field, o, "radio", (value) => value) : labelled(field, o, menu(field, o.options)),
  );
}

/** Any number of a list. */
export function choices<T extends string = string>(
  options: ChoiceOptions<NoInfer<T>, NoInfer<T>[]>,
): Control<T[], ChoiceOptions<T, T[]>> {
  const { list, check } = checker(options);
  const text = {
    takes: `${list ? `any of ${list}` : "names"}, separated by commas`,
    parse: (all: string) => all.split(",").flatMap((one) => (one.trim() ? [check(one.trim())] : [])),
    format: (values: T[]) => values.join(","),
  };
  return define({ wide: true, ...options }, text, (field, o) =>
    group(field, o, "checkbox", (value) =>
      field.value.includes(value) ? field.value.filter((other) => other !== value) : [...field.value, value],
    ),
  );
}

/** On or off. */
export function toggle(options: Common<boolean>): Control<boolean> {
  const { check } = checker({ label: options.label, options: ["on", "off"] });
  const synonyms: Record<string, string> = { "": "on", true: "on", false: "off" };
  const text = {
    takes: "on, off",
    parse: (given: string) => check(synonyms[given] ?? given) === "on",
    format: (on: boolean) => (on ? "on" : "off"),
  };
  return define(
    options,
    text,
    (field, o) => html`<div class="control toggle ${o.wide ? "wide" : ""}">
      <label><input type="checkbox" id=${field.id} .checked=${live(field.value)} ?disabled=${field.locked}
        aria-describedby="${field.id}-help" @change=${() => field.set(!field.value)}>${o.label}</label>
      ${help(field, o.hint ?? nothing)}
    </div>`,
  );
}
