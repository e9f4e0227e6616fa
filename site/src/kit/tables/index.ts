import { nothing } from "lit";
import type { ScanlabError } from "../../engine/index.ts";
import { t } from "../../i18n.ts";
import type { Controls, Remedy } from "../controls/control.ts";
import { isHidden } from "../element.ts";
import type { Run } from "../runner.ts";
import type { Settings } from "../settings.ts";
import { Cautions } from "./cautions.ts";
import { type Snapshot, TableChange } from "./change.ts";
import { identityOf } from "./inputs.ts";
import { type Candidate, Opener, readRemedies } from "./opener.ts";
import { putBack, setAsideNote } from "./set-aside.ts";

interface Owner {
  presets(): Record<string, unknown>[];
  task(work: (run: Run) => Promise<void>): Promise<void>;
  changed(amends?: boolean): void;
  redraw(): void;
}

/** Moves a widget from one table to another, with the settings that belong to each. */
export class Tables {
  readonly opener: Opener;
  #settings: Settings<Controls>;
  #owner: Owner;
  #cautions = new Cautions();
  /** How the controls stood when the user left each table. */
  #remembered = new Map<string, Snapshot>();
  #change?: TableChange;
  /** The table that was picked and has no result yet, and the way back if it is new to this widget. */
  #arriving?: { candidate: Candidate; identity: unknown; goBack?: () => void };

  constructor(settings: Settings<Controls>, owner: Owner) {
    this.#settings = settings;
    this.#owner = owner;
    this.opener = new Opener(settings, {
      task: owner.task,
      readOptions: (input) => (input === this.#input ? this.#read : (this.#remembered.get(input)?.get("read") ?? "")),
      adopt: (candidate, tried) => this.#adopt(candidate, tried),
    });
  }

  get #input(): string {
    return this.#settings.controls.input?.fetches ? String(this.#settings.values.input) : "";
  }

  get #read(): string {
    return String(this.#settings.values.read ?? "");
  }

  get identity(): unknown {
    return identityOf(this.#input);
  }

  /** Whether the user has picked a table that has no result yet. */
  get changing(): boolean {
    return this.#arriving?.identity === this.identity;
  }

  get takesFiles(): boolean {
    const settings = this.#settings;
    return Boolean(settings.controls.input?.fetches) && settings.isFree("input") && settings.isVisible("input");
  }

  /** The controls whose values make sense for one table only. */
  get #ofTable(): string[] {
    const settings = this.#settings;
    return Object.keys(settings.controls).filter((name) => settings.controls[name]?.ofInput && settings.isFree(name));
  }

  #snapshot(names: string[]): Snapshot {
    return new Map(names.map((name) => [name, this.#settings.text(name)]));
  }

  #adopt(candidate: Candidate, tried: boolean) {
    const { control, input, read } = candidate;
    const before = this.#snapshot([control, ...this.#ofTable]);
    const unregister = this.opener.register(candidate);
    const goBack = () => {
      for (const [name, text] of before) this.#settings.writeText(name, text);
      unregister();
    };
    if (control === "input") {
      this.#remembered.set(this.#input, before);
      this.#change = new TableChange(this.#settings, this.#ofTable, {
        sameTable: input === this.#input,
        remembered: this.#remembered.get(input),
        presets: this.#owner.presets(),
      });
      this.#arriving = { candidate, identity: identityOf(input), goBack: tried ? goBack : undefined };
      if (read) this.#settings.write("read", read);
    }
    this.#settings.write(control, input);
    this.#owner.changed();
  }

  /** Goes back to the old table if the new one fails in its first use, as a file with a good footer and bad pages does. */
  undo(fault: ScanlabError): ScanlabError | undefined {
    const arriving = this.#arriving;
    if (!this.changing || !arriving?.goBack || fault.field !== "input" || fault.sample) return undefined;
    arriving.goBack();
    this.forgetChange();
    this.#owner.changed(true);
    return this.opener.refusal(arriving.candidate, fault);
  }

  /** Sets aside a setting of the old table that an error blames, so that the rest can run. `values` are those that were sent. */
  setAside(fault: ScanlabError, values: Record<string, unknown>): boolean {
    if (!this.changing || !this.#change?.drop(fault, values)) return false;
    this.#owner.changed(true);
    return true;
  }

  /** The table has given a result, so all that is left fits it. */
  settled() {
    this.#arriving = undefined;
    this.#change?.release();
  }

  userEdited(names: string[]) {
    this.#change?.release(names);
    // Going back would now lose this edit.
    if (this.#arriving) this.#arriving.goBack = undefined;
  }

  /** Forgets the last change of table, once Back, a link or a script has set the widget up anew. */
  forgetChange() {
    this.#arriving = undefined;
    this.#change = undefined;
  }

  /** Clears the table's settings, for a preset that brings its own table. */
  startAfresh() {
    this.opener.restart();
    this.#remembered.set(this.#input, this.#snapshot(this.#ofTable));
    this.forgetChange();
    for (const name of this.#ofTable) this.#settings.write(name, undefined);
  }

  /** The ways out of an error that has to do with the table. */
  remedies(fault: ScanlabError, set: (values: Record<string, unknown>) => void): Remedy[] {
    const settings = this.#settings;
    const { sample } = fault;
    const blamed = settings.blamed(fault.field) ?? "";
    const remedies = settings.isFree("read") ? readRemedies(fault, this.#read, (read) => set({ read })) : [];
    if (sample && settings.isFree("sample")) {
      remedies.push({ label: t("Use a sample of {rows} rows", { rows: sample }), apply: () => set({ sample }) });
    }
    if (this.#change?.kept(blamed) && settings.isFree(blamed)) {
      remedies.push({ label: t("Start from an example for this table"), apply: () => set({ [blamed]: undefined }) });
    }
    return remedies;
  }

  async loadCautions(run: Run) {
    await this.#cautions.load(run, this.#input, this.#read);
    this.#owner.redraw();
  }

  /** What the user must not miss about the table. */
  notes() {
    const list = this.#change?.setAside ?? [];
    const setAside = setAsideNote(this.#settings, list, {
      putBack: () => {
        for (const [at, item] of list.splice(0).entries()) {
          putBack(this.#settings, item);
          this.userEdited([item.name]);
          this.#owner.changed(at > 0);
        }
      },
      close: () => {
        list.length = 0;
        this.#owner.redraw();
      },
    });
    const hidden = isHidden(this.#settings.host, "cautions");
    return [hidden ? nothing : this.#cautions.note(this.#input, this.#read), setAside];
  }
}
