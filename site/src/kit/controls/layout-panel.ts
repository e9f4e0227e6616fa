import { css, html, nothing } from "lit";
import type { Column, FormatInfo, Formats, Input, LayoutParts, layout } from "../../engine/api.gen.ts";
import { engine } from "../../engine/index.ts";
import { t } from "../../i18n.ts";
import { Part } from "../part.ts";
import { menu } from "./choice.ts";
import { type Field, labelled, message } from "./control.ts";
import { settingEditors } from "./setting-editors.ts";

interface Loaded {
  offer: Formats;
  columns: Column[];
  parts: LayoutParts;
}

/** A change to a layout's settings. It is a function, so that it holds whatever was changed just before it. */
type Edit = (parts: LayoutParts) => LayoutParts;

/** Sets the terms of a setting. `nth` tells apart settings that may be given several times. */
function withTerms(name: string, nth: number, terms: string[]): Edit {
  return (parts) => {
    const old = parts.settings.filter((setting) => setting.name === name)[nth];
    const at = old ? parts.settings.indexOf(old) : parts.settings.length;
    return { ...parts, settings: parts.settings.toSpliced(at, 1, { name, terms }) };
  };
}

/** Ordinary controls for a layout line. The core reads and writes the line; this only edits its settings. */
class LayoutPanel extends Part {
  static override properties = { field: {}, table: {}, open: { type: Boolean }, loaded: {}, fault: {} };
  static override sheet = css`
    scanlab-part-layout[open] {
      display: block;
      margin-block: 0.5em;
      padding: 0.8em;
      border-radius: var(--radius);
      background: var(--sunken);
    }
    scanlab-part-layout .controls {
      grid-template-columns: repeat(auto-fill, minmax(min(100%, 11em), 1fr));
      gap: 0.6em 1em;
      font-size: 0.95em;
    }
  `;

  declare field: Field<string>;
  declare table: Input;
  declare open: boolean;
  declare loaded?: Loaded;
  declare fault?: Error;
  #asked = "";
  /** The edits that the core has yet to write into the line. The controls show them at once. */
  #edits: Edit[] = [];

  override willUpdate() {
    const asked = JSON.stringify([this.table, this.field.value]);
    if (!this.open || asked === this.#asked) return;
    this.#asked = asked;
    void Promise.all([
      engine.call("formats", {}),
      engine.call("describe", this.table),
      engine.call("layout", { ...this.table, layout: this.field.value || "input" }),
    ]).then(
      ([offer, { columns }, parts]) => {
        if (asked !== this.#asked) return;
        this.loaded = { offer, columns, parts };
        this.fault = undefined;
      },
      // The line shows its own fault. The last good settings stay, as a way back.
      () => this.requestUpdate(),
    );
  }

  #edited(parts: LayoutParts): LayoutParts {
    return this.#edits.reduce((result, edit) => edit(result), parts);
  }

  async #apply(edit: Edit) {
    this.#edits.push(edit);
    this.requestUpdate();
    if (this.#edits.length > 1) return;
    const line = this.field.value;
    try {
      const parts = await this.#written(line);
      // A line that was replaced meanwhile may be another layout's.
      if (line !== this.field.value) return;
      this.loaded &&= { ...this.loaded, parts };
      this.fault = undefined;
      this.field.set(parts.layout);
    } catch (fault) {
      this.fault = fault as Error;
    } finally {
      this.#edits = [];
      this.requestUpdate();
    }
  }

  /** Has the core write a line with all the edits, also those that arrive while it is busy. */
  async #written(line: string): Promise<LayoutParts> {
    const start = await engine.call("layout", { ...this.table, layout: line || "input" }).catch((fault) => {
      if (!this.loaded) throw fault;
      return this.loaded.parts;
    });
    for (;;) {
      const count = this.#edits.length;
      const { format, settings } = this.#edited(start);
      const parts = await engine.call("layout", { ...this.table, format, settings });
      if (count === this.#edits.length) return parts;
    }
  }

  #part<T>(name: string, value: T, set: (value: T) => void): Field<T> {
    return { ...this.field, id: `${this.field.id}-${name}`, error: undefined, value, set };
  }

  #setting({ columns, offer }: Loaded, format: FormatInfo, { name, terms }: layout.Setting, nth: number) {
    const field = this.#part(`${name}${nth}`, terms, (next) => void this.#apply(withTerms(name, nth, next)));
    const refuse = (fault: Error) => {
      this.fault = fault;
    };
    return settingEditors[name]?.(field, { format, codecs: offer.codecs, columns, refuse });
  }

  override render() {
    const { loaded } = this;
    if (!this.open) return nothing;
    if (!loaded) return this.field.error ? t("Correct the line first, or start again from “parquet”.") : t("Working…");
    const { offer } = loaded;
    const parts = this.#edited(loaded.parts);
    const format = offer.formats.find(({ name }) => name === parts.format);
    const formats = offer.formats.map(({ name, columnar }) => ({
      value: name,
      label: columnar ? t("{name} (columns)", { name }) : t("{name} (rows)", { name }),
    }));
    const chosen = this.#part("format", parts.format, (name) => this.#apply((old) => ({ ...old, format: name })));
    const settings = (format?.settings ?? []).flatMap((name) => {
      const given = parts.settings.filter((setting) => setting.name === name);
      const all = given.length === 0 || name === "index" ? [...given, { name, terms: [] }] : given;
      return all.map((setting, nth) => format && this.#setting(loaded, format, setting, nth));
    });
    return html`<div class="controls">
        ${labelled(chosen, { label: t("Format") }, menu(chosen, formats))}
        ${settings}
      </div>
      ${this.fault ? message(`${this.field.id}-fault`, this.fault) : nothing}`;
  }
}

Part.define("scanlab-part-layout", LayoutPanel);
