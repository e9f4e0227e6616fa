import { html, nothing } from "lit";
import type { Input } from "../../engine/api.gen.ts";
import { t } from "../../i18n.ts";
import { type Common, type Control, define, type Field, labelled, plainText } from "./control.ts";
import "./layout-panel.ts";
import { pointer, textInput } from "./text.ts";

interface LayoutOptions extends Common<string> {
  /** The table whose columns are offered. The default is the value of the widget's control `input`. */
  input?: string;
}

/** A layout's line, with a button that unfolds ordinary controls for it. `tools` stand beside that button. */
export function layoutLine(field: Field<string>, table: Input, tools: unknown = nothing) {
  const toggle = ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLElement;
    const panel = button.parentElement?.nextElementSibling;
    button.ariaExpanded = String(panel?.toggleAttribute("open"));
  };
  const editable = !field.locked && table.input !== "";
  const button = html`<button type="button" class="plain" aria-expanded="false" @click=${toggle}>${t("Settings")}</button>`;
  return html`<div class="line layout-line">
      ${textInput(field, { code: true })}
      ${editable ? button : nothing}${tools}
    </div>
    ${editable ? html`<scanlab-part-layout .field=${field} .table=${table}></scanlab-part-layout>` : nothing}`;
}

export function layoutEditor(options: Partial<LayoutOptions> & { value: string }): Control<string, LayoutOptions> {
  const declared: LayoutOptions = { label: t("Layout"), wide: true, ...options };
  return define(declared, plainText("a layout line"), (field, o) => {
    const { input = "", read } = field.values as Partial<Input>;
    return labelled(field, o, layoutLine(field, { input: o.input ?? input, read }), pointer(field));
  });
}
