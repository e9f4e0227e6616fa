import type { source } from "../engine/api.gen.ts";
import { filesOf, isUrl, type NamedBlob, ScanlabError } from "../engine/index.ts";
import { fileInput, freeName, setFiles } from "../engine/inputs.ts";
import { t } from "../i18n.ts";
import type { Controls, Fault, TableSource } from "./controls/control.ts";
import { sentence } from "./format.ts";
import type { Run } from "./runner.ts";
import type { Settings } from "./settings.ts";
import { type SetAside, type Snapshot, TableChange } from "./table-change.ts";
import { cautionNote, setAsideNote } from "./table-notes.ts";
import { openedAsWorkspace } from "./workspace.ts";

type Remedies = NonNullable<Fault["remedies"]>;

/** What this needs of its widget. */
interface Owner {
  host: HTMLElement;
  values(): Record<string, unknown>;
  presets(): Record<string, unknown>[];
  task(work: (run: Run) => Promise<void>): Promise<void>;
  changed(amends?: boolean): void;
  redraw(): void;
}

/** A table that the user has asked for, in the picker named `control`. */
interface Candidate {
  control: string;
  input: string;
  files?: NamedBlob[];
  read?: string;
}

const titleOf = (input: string) => input.replace(/^file:/, "");
const isOwn = (input: string) => input.startsWith("file:") || isUrl(input);

/** Opens a widget's tables. A file or URL is tried first, so that a bad one replaces nothing. */
export class Tables {
  #settings: Settings<Controls>;
  #owner: Owner;
  /** The files and URLs that each picker has opened. */
  #opened = new Map<string, Set<string>>();
  #remembered = new Map<string, Snapshot>();
  #trial = new AbortController();
  #change?: TableChange;
  /** The table that was picked and has no result yet, and the way back if it is new to this widget. */
  #arriving?: { candidate: Candidate; identity: unknown; goBack?: () => void };
  #cautions?: { identity: unknown; read: string; list: source.Fact[] };

  constructor(settings: Settings<Controls>, owner: Owner) {
    this.#settings = settings;
    this.#owner = owner;
  }

  get #input(): string {
    return this.#settings.controls.input?.fetches ? String(this.#settings.values.input) : "";
  }

  get #read(): string {
    return String(this.#settings.values.read ?? "");
  }

  /** Differs between two tables, and between two versions of one file. */
  get identity(): unknown {
    return filesOf(this.#input) ?? this.#input;
  }

  /** Whether the user has picked a table that has no result yet. */
  get changing(): boolean {
    return this.#arriving !== undefined && this.#arriving.identity === this.identity;
  }

  get takesFiles(): boolean {
    const hidden = this.#settings.listed("hide", "input") || this.#settings.listed("hide", "controls");
    return Boolean(this.#settings.controls.input?.fetches) && this.#isFree("input") && !hidden;
  }

  #isFree(name: string): boolean {
    return name in this.#settings.controls && !this.#settings.listed("lock", name);
  }

  /** The controls whose values make sense for one table only. */
  get #ofTable(): string[] {
    return Object.keys(this.#settings.controls).filter(
      (name) => this.#settings.controls[name]?.ofInput && this.#isFree(name),
    );
  }

  openedBy(control: string): string[] {
    return [...(this.#opened.get(control) ?? [])];
  }

  async open(control: string, source: TableSource) {
    const trial = this.#newTrial();
    if (typeof source === "string" && (!isOwn(source) || this.openedBy(control).includes(source))) {
      return this.#adopt({ control, input: source });
    }
    await this.#owner.task(async (run) => {
      if (typeof source === "string") return this.#try(run, { control, input: source }, trial);
      if (await openedAsWorkspace(source, this.#owner.host)) return;
      const { name, files } = fileInput(source);
      return this.#try(run, { control, input: this.#nameFor(control, name), files }, trial);
    });
  }

  /** The table that is asked for last wins. */
  #newTrial(): AbortSignal {
    this.#trial.abort();
    this.#trial = new AbortController();
    return this.#trial.signal;
  }

  /** A file takes the place of its earlier version, and of one that a link asks for. Another picker's file keeps its name. */
  #nameFor(control: string, wanted: string): string {
    const present = this.#settings.text(control);
    if (present?.replace(/ \(\d+\)$/, "") === wanted && !filesOf(present)) return present;
    return freeName(wanted, (name) => name === present || this.openedBy(control).includes(name));
  }

  async #try(run: Run, candidate: Candidate, superseded: AbortSignal) {
    const { control, input, files } = candidate;
    const known = input === this.#input ? this.#read : this.#remembered.get(input)?.get("read");
    const read = candidate.read ?? (control === "input" ? known : "") ?? "";
    try {
      await run.call("open", { input, read }, { files, dropped: superseded });
    } catch (fault) {
      if (superseded.aborted) return;
      throw fault instanceof ScanlabError ? this.#refusal({ ...candidate, read }, fault) : fault;
    }
    this.#adopt(candidate, true);
  }

  /** Says why a table was not opened, with the ways to open it after all. */
  #refusal(candidate: Candidate, fault: ScanlabError): ScanlabError {
    const remedies: Remedies = [];
    const readable = candidate.control === "input" && this.#isFree("read");
    for (const text of (readable && fault.choices) || []) {
      const read = `${candidate.read ?? ""} ${text}`.trim();
      const apply = () => this.#owner.task((run) => this.#try(run, { ...candidate, read }, this.#newTrial()));
      remedies.push({ label: t("Use {text}", { text }), apply });
    }
    if (readable && this.#settings.controls.read?.render) {
      remedies.push({ label: t("Open it anyway, to set read options"), apply: () => this.#adopt(candidate) });
    }
    const facts = { name: titleOf(candidate.input), reason: sentence(fault.message) };
    const refusal = new ScanlabError({
      message: t("“{name}” was not opened. {reason}", facts),
      field: candidate.control,
    });
    return Object.assign(refusal, { remedies });
  }

  #snapshot(names: string[]): Snapshot {
    return new Map(names.map((name) => [name, this.#settings.text(name)]));
  }

  #adopt(candidate: Candidate, reversible = false) {
    const { control, input, files, read } = candidate;
    const goBack = reversible ? this.#wayBack(candidate) : undefined;
    const present = this.#settings.text(control) ?? "";
    const usable = [present, input].filter((name) => isUrl(name) || filesOf(name) || (files && name === input));
    this.#opened.set(control, new Set([...this.openedBy(control), ...usable]));
    if (files) setFiles(input, files);
    if (control === "input") {
      this.#remembered.set(this.#input, this.#snapshot(this.#ofTable));
      this.#change = new TableChange(this.#settings, this.#ofTable, {
        sameTable: input === this.#input,
        remembered: this.#remembered.get(input),
        presets: this.#owner.presets(),
      });
      this.#arriving = { candidate, identity: filesOf(input) ?? input, goBack };
      if (read) this.#settings.write("read", read);
    }
    this.#settings.write(control, input);
    this.#owner.changed();
  }

  #wayBack({ control, input }: Candidate): () => void {
    const before = this.#snapshot([control, ...this.#ofTable]);
    const [files, opened] = [filesOf(input), new Set(this.openedBy(control))];
    return () => {
      for (const [name, text] of before) this.#settings.writeText(name, text);
      setFiles(input, files);
      this.#opened.set(control, opened);
    };
  }

  /** Goes back to the old table if the new one fails in its first use, as a file with a good footer and bad pages does. */
  undo(fault: ScanlabError): ScanlabError | undefined {
    const { candidate, goBack } = this.#arriving ?? {};
    if (!this.changing || !candidate || !goBack || fault.field !== "input" || fault.sample) return undefined;
    goBack();
    this.forgetChange();
    this.#owner.changed(true);
    return this.#refusal(candidate, fault);
  }

  /** Sets aside a setting of the old table that an error blames, so that the rest can run. */
  setAside(fault: ScanlabError): boolean {
    const dropped = this.changing && Boolean(this.#change?.drop(fault, this.#owner.values()));
    if (dropped) this.#owner.changed(true);
    return dropped;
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
    this.#newTrial();
    this.#remembered.set(this.#input, this.#snapshot(this.#ofTable));
    this.forgetChange();
    for (const name of this.#ofTable) this.#settings.write(name, undefined);
  }

  /** The ways out of an error that has to do with the table. */
  remedies({ choices = [], sample, field }: ScanlabError, set: (values: Record<string, unknown>) => void): Remedies {
    const remedy = (label: string, name: string, value: unknown) =>
      this.#isFree(name) ? [{ label, apply: () => set({ [name]: value }) }] : [];
    const blamed = this.#settings.blamed(field) ?? "";
    return [
      ...choices.flatMap((text) => remedy(t("Use {text}", { text }), "read", `${this.#read} ${text}`.trim())),
      ...(sample ? remedy(t("Use a sample of {rows} rows", { rows: sample }), "sample", sample) : []),
      ...(this.#change?.kept(blamed) ? remedy(t("Start from an example for this table"), blamed, undefined) : []),
    ];
  }

  /** Learns what was left out or changed as the table was read. If it can't be opened, the computation will say why. */
  async readCautions(run: Run) {
    const { identity } = this;
    const [input, read] = [this.#input, this.#read];
    if (!isOwn(input) || this.#currentCautions()) return;
    const opened = await run.call("open", { input, read }).catch(() => undefined);
    this.#cautions = opened && { identity, read, list: opened.cautions ?? [] };
    this.#owner.redraw();
  }

  #currentCautions(): source.Fact[] | undefined {
    const cautions = this.#cautions;
    return cautions?.identity === this.identity && cautions?.read === this.#read ? cautions.list : undefined;
  }

  #putBack(list: SetAside[]) {
    for (const [at, { name, value, isItem }] of list.entries()) {
      const present = this.#settings.text(name) === null ? [] : [this.#settings.values[name]].flat();
      this.#settings.write(name, isItem ? [...present, value] : value);
      this.userEdited([name]);
      this.#owner.changed(at > 0);
    }
  }

  notes() {
    const cautions = this.#settings.listed("hide", "cautions") ? undefined : this.#currentCautions();
    const list = this.#change?.setAside ?? [];
    const settings = list.map(({ name, value, isItem }) => {
      const control = this.#settings.controls[name];
      const text = typeof value === "string" ? value : control?.format(isItem ? [value] : value);
      return { label: control?.label ?? name, text: text ?? "" };
    });
    const close = () => {
      list.length = 0;
      this.#owner.redraw();
    };
    return [
      cautionNote(titleOf(this.#input), cautions ?? []),
      setAsideNote(settings, () => this.#putBack(list.splice(0)), close),
    ];
  }
}
