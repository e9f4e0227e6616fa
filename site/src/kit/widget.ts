import { html, noChange, nothing } from "lit";
import { type NamedBlob, ScanlabError } from "../engine/index.ts";
import { fileNames } from "../engine/inputs.ts";
import { t } from "../i18n.ts";
import { receiveFiles } from "./carry.ts";
import type { Controls, Fault, Options, Values } from "./controls/control.ts";
import { acceptDrops } from "./controls/files.ts";
import { embedButton } from "./embed.ts";
import { type Figure, figureList } from "./figures.ts";
import { type Run, Runner } from "./runner.ts";
import { attributeOf, COMMON, Settings } from "./settings.ts";
import { Status } from "./status.ts";
import { Tables } from "./tables.ts";
import { View } from "./view.ts";

/** A thing to try. The controls that it leaves out, but that another preset sets, go back to their defaults. */
export interface Preset<C extends Controls> {
  label: string;
  values: Partial<Values<C>>;
}

/** The detail of the event scanlab-result. */
export interface Outcome {
  values: Record<string, unknown>;
  result: unknown;
  summary: string;
  figures: Figure[];
}

function asError(thrown: unknown): ScanlabError {
  return thrown instanceof ScanlabError ? thrown : new ScanlabError({ message: (thrown as Error).message });
}

/** A widget turns the values of its controls into a result, by way of the core, and draws that result. */
export abstract class Widget<C extends Controls, R> extends View {
  static controls: Controls = {};

  /** The last good result. Once the settings have moved on it is marked as out of date, or gone if it is another table's. */
  protected result?: R;
  /** The values that gave that result. */
  protected shown = {} as Values<C>;
  outcome?: Outcome;

  #settings = new Settings(this.host, (this.constructor as typeof Widget).controls as C);
  #runner = new Runner(() => this.requestUpdate());
  #status = new Status(this.#runner, { redraw: () => this.requestUpdate(), runAgain: () => this.refresh() });
  #tables = new Tables(this.#settings, {
    host: this.host,
    values: () => this.values,
    presets: () => this.presets().map((preset) => preset.values),
    task: (work) => this.task(work),
    changed: (amends) => this.#changedByUser(amends),
    redraw: () => this.requestUpdate(),
  });
  /** Identifies the table that the result is of. */
  #resultTable: unknown;
  #owed = true;
  /** Whether the attributes that are being read were set in this widget, and not by Back, a link or a script. */
  #byUser = false;
  #interim?: string;
  #announced?: Outcome;

  constructor(host: HTMLElement) {
    super(host);
    acceptDrops(
      this.root,
      () => this.#tables.takesFiles,
      (files) => void this.openFiles(files),
    );
  }

  protected abstract compute(run: Run): Promise<R>;
  /** One sentence that says what happened. Screen readers announce it. */
  protected abstract summary(result: R): string;
  protected abstract picture(result: R): unknown;
  protected abstract figures(result: R): Figure[];

  /** What follows the figures: tables, notes and downloads. */
  protected details(_result: R): unknown {
    return nothing;
  }

  protected presets(): Preset<C>[] {
    return [];
  }

  /** The present values of the controls. */
  protected get values(): Values<C> {
    return this.#settings.values;
  }

  /** A control's value, or undefined while it has no attribute, so that the core can choose a default for the table. */
  protected given<N extends keyof C & string>(name: N): Values<C>[N] | undefined {
    return this.#settings.text(name) === null ? undefined : this.values[name];
  }

  /** Changes controls, as the user would. Undefined means the default. */
  protected set(values: Partial<Values<C>>) {
    const { input } = this.#settings.controls;
    if ("input" in values && (values.input ?? input?.value) !== this.values.input) this.#tables.startAfresh();
    for (const [name, value] of Object.entries(values)) this.#settings.write(name, value);
    this.#tables.userEdited(Object.keys(values));
    this.#changedByUser();
  }

  /** Tries files as the table. False means that the user may not change the table. */
  async openFiles(files: (File | NamedBlob)[]): Promise<boolean> {
    if (!this.#tables.takesFiles) return false;
    await this.#tables.open("input", files);
    return true;
  }

  /** `amends` says that this completes the user's last change, so that both are one step of the history. */
  #changedByUser(amends = false) {
    if (!amends) this.#status.refusal = undefined;
    this.#byUser = true;
    this.attributesChanged();
    this.#byUser = false;
    this.emit("scanlab-change", { attributes: Object.fromEntries(this.#settings.attributes()), amends });
  }

  protected observed() {
    return [...Object.keys(this.#settings.controls).map(attributeOf), ...COMMON];
  }

  protected attributesChanged() {
    receiveFiles(this.#settings.text("input") ?? "");
    const changed = this.#settings.read();
    const fromOutside = changed.length > 0 && !this.#byUser;
    if (fromOutside) this.#tables.forgetChange();
    if (fromOutside || this.concealed) this.#status.refusal = undefined;
    if (changed.length > 0 && this.#tables.changing) this.#forgetOtherTable();
    if (this.#owed || changed.some((control) => !control.view)) this.refresh();
    else if (changed.length > 0 && this.result !== undefined && this.#current) this.#show(this.result, this.values);
    this.requestUpdate();
  }

  override connect() {
    super.connect();
    fileNames.addEventListener("change", () => this.attributesChanged(), { signal: this.connection });
    this.#status.watch(this.connection);
  }

  override disconnect() {
    super.disconnect();
    this.#owed = this.#runner.busy;
    this.#runner.drop();
  }

  /** Computes again with the same values. */
  protected refresh() {
    this.#owed = false;
    this.#interim = undefined;
    this.#status.cancelled = undefined;
    this.requestUpdate();
    if (this.#settings.faults.size === 0) return this.#runner.latest((run) => this.#compute(run));
    this.#runner.drop();
    this.#status.fail(undefined);
  }

  async #compute(run: Run) {
    try {
      await this.#tables.readCautions(run);
      const [values, table] = [this.values, this.#tables.identity];
      if (run.signal.aborted || this.#runner.stale) return;
      const result = await this.compute(run);
      if (run.signal.aborted) return;
      this.#resultTable = table;
      this.#show(result, this.#runner.stale ? values : this.values);
      if (!this.#runner.stale) this.#tables.settled();
    } catch (thrown) {
      if (run.signal.aborted || this.#runner.stale) return;
      const fault = asError(thrown);
      const refusal = this.#tables.undo(fault);
      if (refusal) this.#status.refusal = refusal;
      else if (!this.#tables.setAside(fault)) this.#status.fail(this.#withRemedies(fault));
    } finally {
      this.requestUpdate();
    }
  }

  #show(result: R, values: Values<C>) {
    this.result = result;
    this.shown = values;
    this.#interim = undefined;
    this.#status.succeed();
    this.outcome = { values, result, summary: this.summary(result), figures: this.figures(result) };
  }

  /** Another table's result, with its columns and examples, would mislead even if it were marked. */
  #forgetOtherTable() {
    if (this.#resultTable === this.#tables.identity) return;
    this.result = undefined;
    this.outcome = undefined;
    this.#interim = undefined;
  }

  /** Whether the result is that of the present settings. */
  get #current(): boolean {
    return !this.#runner.computing && !this.#status.outdated;
  }

  /** Whether the result on show is marked as that of earlier settings. */
  protected get outdated(): boolean {
    return this.#status.outdated || (this.#runner.overdue && this.#interim === undefined);
  }

  /** Shows a result so far, while the computation goes on. */
  protected preview(result: R) {
    if (this.#runner.stale) return;
    this.result = result;
    this.#resultTable = this.#tables.identity;
    this.#interim = this.summary(result);
    this.#status.succeed();
    this.requestUpdate();
  }

  /** Runs a side job, such as a download, with the widget's progress bar, Cancel and error display. The result is not affected. */
  protected task(work: (run: Run) => Promise<void>): Promise<void> {
    this.#status.beginTask();
    return this.#runner.aside(async (run) => {
      try {
        await work(run);
      } catch (thrown) {
        if (!run.signal.aborted) this.#status.refusal = this.#withRemedies(asError(thrown));
      }
    });
  }

  #withRemedies(fault: ScanlabError & Fault): ScanlabError {
    fault.remedies ??= this.#tables.remedies(fault, (values) => this.set(values as Partial<Values<C>>));
    return fault;
  }

  protected override drawn() {
    const settled = this.#status.outdated || this.#status.refusal ? "error" : "ready";
    this.host.setAttribute("state", this.#runner.busy ? "busy" : settled);
    this.#status.drawn(this.root);
    if (this.outcome && this.outcome !== this.#announced) {
      this.#announced = this.outcome;
      this.emit("scanlab-result", this.outcome);
    }
  }

  protected isLocked(name: keyof C & string): boolean {
    return this.#settings.listed("lock", name);
  }

  /** Whether the attribute hide names a control, or a part such as "picture". */
  protected isHidden(name: string): boolean {
    return this.#settings.listed("hide", name);
  }

  protected get working(): boolean {
    return this.#runner.busy;
  }

  /** Whether an exercise is holding the result back. */
  protected get concealed(): boolean {
    return this.host.hasAttribute("concealed");
  }

  /** Every error that stands, the most important first. */
  #faults(): ScanlabError[] {
    return [this.#status.refusal, ...this.#settings.faults.values(), this.#status.failure].flatMap(
      (fault) => fault ?? [],
    );
  }

  #faultOf(name: string): ScanlabError | undefined {
    return this.#faults().find((fault) => this.#settings.blamed(fault.field) === name);
  }

  #onShow = new Set<string>();

  /**
   * Draws one control. Options given here, such as a list that depends on the result, replace the declared ones.
   * A value given here shows while the control has no attribute.
   */
  protected control<N extends keyof C & string>(name: N, options: Partial<Options<C[N]>> = {}): unknown {
    const control = this.#settings.controls[name];
    if (!control?.render || this.isHidden(name) || this.isHidden("controls")) return nothing;
    this.#onShow.add(name);
    const suggested = (options as { value?: unknown }).value;
    const given = this.#settings.values[name] === "" && this.#settings.text(name) === "" ? "" : this.given(name);
    return control.render(
      {
        id: `control-${attributeOf(name)}`,
        value: given ?? suggested ?? this.values[name],
        standIn: given === "" && typeof suggested === "string" && suggested !== "" ? suggested : undefined,
        invalid: this.#settings.faults.has(name) ? (this.#settings.text(name) ?? "") : undefined,
        error: this.#faultOf(name),
        locked: this.isLocked(name),
        values: this.values,
        set: (value) => {
          this.set({ [name]: value } as Partial<Values<C>>);
          this.#settings.markEdited(name);
        },
        setText: (text) => {
          this.#settings.writeText(name, text);
          this.#settings.markEdited(name);
          this.#tables.userEdited([name]);
          this.#changedByUser();
        },
        tables: { opened: this.#tables.openedBy(name), open: (source) => void this.#tables.open(name, source) },
      },
      options,
    );
  }

  /** All controls in their declared order, with the advanced ones folded away. */
  protected form(): unknown {
    const names = Object.keys(this.#settings.controls).filter((name) => this.#settings.controls[name]?.render);
    const folded = names.filter((name) => this.#settings.controls[name]?.advanced);
    return html`<div class="controls">${names.filter((name) => !folded.includes(name)).map((name) => this.control(name))}</div>
      ${this.fold(t("More options"), folded)}`;
  }

  /** Folds controls away. The fold opens when one of them is at fault. */
  protected fold(title: string, names: (keyof C & string)[], content?: unknown, open = false): unknown {
    if (this.isHidden("controls") || names.every((name) => this.isHidden(name))) return nothing;
    return html`<details ?open=${open || names.some((name) => this.#faultOf(name)) || noChange}>
      <summary>${title}</summary>
      ${content ?? html`<div class="controls">${names.map((name) => this.control(name))}</div>`}
    </details>`;
  }

  protected presetButtons(): unknown {
    const presets = this.presets();
    const names = [...new Set(presets.flatMap((preset) => Object.keys(preset.values)))];
    const same = (name: string, value: unknown) => {
      const control = this.#settings.controls[name];
      return control?.format(value ?? control.value) === control?.format(this.values[name]);
    };
    const free = (name: string) => !this.isLocked(name) && !this.isHidden(name);
    const usable = presets.filter(({ values }) => names.every((name) => free(name) || same(name, values[name])));
    if (usable.length < Math.min(2, presets.length || 1) || this.isHidden("presets")) return nothing;
    const button = ({ label, values }: Preset<C>) =>
      html`<button type="button" class="chip" aria-pressed=${names.every((name) => same(name, values[name]))}
        @click=${() => this.set(Object.fromEntries(names.map((name) => [name, values[name]])) as Partial<Values<C>>)}>${label}</button>`;
    return html`<div class="presets row" role="group" aria-label=${t("Things to try")} part="presets">
      <span class="quiet" aria-hidden="true">${t("Try")}</span>${usable.map(button)}
    </div>`;
  }

  /** Draws a part of the result, unless there is none yet, or it is hidden or concealed. */
  protected section(name: string, draw: (result: R) => unknown): unknown {
    if (this.result === undefined || this.concealed || this.isHidden(name)) return nothing;
    const content = draw(this.result);
    if (content === nothing) return nothing;
    const mark = this.outdated ? t("Out of date") : nothing;
    return html`<div class="stack result ${name}-part" part=${name} data-mark=${mark}>${content}</div>`;
  }

  protected headline(): unknown {
    let text = this.#interim ?? this.outcome?.summary ?? (this.#runner.busy ? t("Working…") : "");
    if (this.#status.outdated) text = t("These settings have no result.");
    if (this.outdated && this.#runner.computing) text = t("Working…");
    if (this.concealed) text = t("The result shows once you have made your prediction.");
    const classes = `summary ${this.isHidden("summary") ? "unseen" : ""} ${this.concealed ? "concealed" : ""}`;
    return html`<p class=${classes} part="summary" role="status">${text}</p>`;
  }

  /** The order of the parts. Few widgets need another. */
  protected render(): unknown {
    const waiting = this.result === undefined && this.#runner.computing;
    return html`${this.headline()}
      ${waiting ? html`<div class="placeholder"></div>` : this.section("picture", (result) => this.picture(result))}
      ${this.presetButtons()}
      ${this.isHidden("controls") ? nothing : html`<div class="stack form" part="controls">${this.form()}</div>`}
      ${this.section("figures", (result) => figureList(this.figures(result)))}
      ${this.section("details", (result) => this.details(result))}`;
  }

  protected frame() {
    if (this.#status.outdated && !this.#runner.computing) this.#forgetOtherTable();
    this.#onShow.clear();
    const content = this.render();
    const besideControls = [...this.#onShow].map((name) => this.#faultOf(name));
    const unplaced = this.#faults().filter((fault) => !besideControls.includes(fault));
    return html`${this.#status.render(unplaced)}
      <div class="stack body ${this.outdated ? "outdated" : ""}">${this.#tables.notes()}${content}</div>${this.#embed()}`;
  }

  #embed() {
    return this.isHidden("embed") ? nothing : embedButton(this.host, () => this.#settings.attributes());
  }
}
