import type { ScanlabError } from "../../engine/index.ts";
import type { Controls } from "../controls/control.ts";
import { isHidden } from "../element.ts";
import type { Settings } from "../settings.ts";
import type { SetAside } from "./set-aside.ts";

/** The attributes of the controls that belong to a table, by control. */
export type Snapshot = Map<string, string | null>;

export interface Circumstances {
  /** The table keeps its name: it is the same file again, or a new version. */
  sameTable: boolean;
  /** How the controls stood when the user last left this table. */
  remembered?: Snapshot;
  /** The values of the presets for the old table. They are examples, not the user's work. */
  presets: Record<string, unknown>[];
}

/** Decides what becomes of each setting when the user picks a table. What is kept is on trial until the first result. */
export class TableChange {
  readonly setAside: SetAside[] = [];
  #settings: Settings<Controls>;
  #onTrial = new Set<string>();
  /** The user's own texts, which stay even where they don't fit. */
  #kept = new Set<string>();

  constructor(settings: Settings<Controls>, names: string[], circumstances: Circumstances) {
    this.#settings = settings;
    for (const name of names) this.#decide(name, circumstances);
  }

  #decide(name: string, { sameTable, remembered, presets }: Circumstances) {
    const settings = this.#settings;
    const control = settings.controls[name];
    if (!control) return;
    const text = settings.text(name);
    const earlier = remembered?.get(name);
    const edited = settings.isEdited(name);
    const isExample =
      !edited && presets.some((values) => values[name] !== undefined && control.format(values[name]) === text);
    const usersOwn = (control.keep === "always" && !isExample) || (control.keep === "typed" && (edited || sameTable));
    if (!sameTable && typeof earlier === "string" && !(edited && control.keep)) {
      this.#replace(name, earlier);
      this.#onTrial.add(name);
    } else if (text === null) {
      return;
    } else if (usersOwn) {
      this.#kept.add(name);
    } else if (sameTable || (control.keep && !isExample && !isHidden(settings.host, name))) {
      this.#onTrial.add(name);
    } else {
      this.#replace(name, null);
    }
  }

  /** What the user had typed or chosen there is set aside. */
  #replace(name: string, text: string | null) {
    const settings = this.#settings;
    const old = settings.text(name);
    const lost = old && old !== text && settings.isEdited(name) && settings.controls[name]?.render;
    if (lost) this.setAside.push({ name, value: settings.values[name], isItem: false });
    settings.writeText(name, text);
  }

  /** Takes out what an error blames, if that came from the old table. `values` are those that were sent. */
  drop({ field = "" }: ScanlabError, values: Record<string, unknown>): boolean {
    const name = this.#settings.blamed(field) ?? "";
    if (!this.#onTrial.has(name)) return false;
    const value = values[name];
    const at = Number(field.split(".")[1]);
    const isItem = Array.isArray(value) && at < value.length;
    const rest = isItem ? value.toSpliced(at, 1) : [];
    this.setAside.push({ name, value: isItem ? value[at] : value, isItem });
    this.#settings.write(name, rest.length > 0 ? rest : undefined);
    if (rest.length === 0) this.#onTrial.delete(name);
    return true;
  }

  /** Whether a control still holds a text that was written for the old table. */
  kept(name: string): boolean {
    return this.#kept.has(name);
  }

  /** Ends the trial of some controls, or of all. From now on a mistake in them is an ordinary error. */
  release(names = [...this.#onTrial, ...this.#kept]) {
    for (const name of names) {
      this.#onTrial.delete(name);
      this.#kept.delete(name);
    }
  }
}
