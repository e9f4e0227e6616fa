import { html } from "lit";
import type { Column } from "../../engine/api.gen.ts";
import { t } from "../../i18n.ts";
import { type Common, type Control, define, help, splitList } from "./control.ts";
import { termList, withPeriods } from "./terms.ts";

interface KeysOptions extends Common<string[]> {
  /** The table's columns, once they are known. */
  schema: Column[];
}

/** The keys of a table's folders, outermost first. */
export function folderKeys(options: Partial<KeysOptions> = {}): Control<string[], KeysOptions> {
  const declared: KeysOptions = { label: t("Folders by"), value: [], schema: [], ofInput: true, ...options };
  const text = {
    takes: "columns or periods such as month(c), separated by commas; the default suits the table",
    parse: (all: string) => splitList(all, ","),
    format: (keys: string[]) => keys.join(","),
  };
  return define(
    declared,
    text,
    (field, o) => html`<fieldset class="control ${o.wide ? "wide" : ""}" ?disabled=${field.locked}>
      ${termList(field, o.label, withPeriods(o.schema))}${help({ ...field, id: `${field.id}-keys` }, o.hint)}
    </fieldset>`,
  );
}
