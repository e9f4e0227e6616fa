import { ScanlabError } from "../engine/index.ts";
import { receiveFiles } from "./carry.ts";
import type { Controls, Fault, Values } from "./controls/control.ts";
import type { Figure } from "./figures.ts";
import { type Run, Runner } from "./runner.ts";
import { Settings } from "./settings.ts";
import { Tables } from "./tables/index.ts";

/** The detail of the event scanlab-result. */
export interface Outcome {
  values: Record<string, unknown>;
  result: unknown;
  summary: string;
  figures: Figure[];
}

/** What the state needs of its widget, whose class may override any of these. */
interface Owner<C extends Controls, R> {
  values(): Values<C>;
  set(values: Record<string, unknown>): void;
  presets(): Record<string, unknown>[];
  compute(run: Run): Promise<R>;
  summary(result: R): string;
  figures(result: R): Figure[];
  /** Leads to a call of `read`. */
  attributesChanged(): void;
  emit(type: string, detail: unknown): void;
  redraw(): void;
}

function asError(thrown: unknown): ScanlabError {
  return thrown instanceof ScanlabError ? thrown : new ScanlabError({ message: (thrown as Error).message });
}

/** The one owner of a widget's settings, its result and its errors. It keeps the result true to the settings, and draws nothing. */
export class WidgetState<C extends Controls, R> {
  readonly settings: Settings<C>;
  readonly runner: Runner;
  readonly tables: Tables;

  result?: R;
  /** The values that gave the result. */
  shown = {} as Values<C>;
  outcome?: Outcome;
  /** The summary of a result so far, while its computation goes on. */
  interim?: string;
  /** Whether the last computation ended with no result. */
  failed = false;
  /** Why a side job, or a change that was tried, came to nothing. The settings and their result still stand. */
  refusal?: ScanlabError;
  cancelled?: "computation" | "task";

  #owner: Owner<C, R>;
  /** The error of the last computation. */
  #failure?: ScanlabError;
  /** Identifies the table that the result is of. */
  #resultTable: unknown;
  /** Whether to compute even if no attribute changes. */
  #mustCompute = true;
  /** Whether the attributes that are being read were set in this widget, and not by Back, a link or a script. */
  #byUser = false;

  constructor(host: HTMLElement, controls: C, owner: Owner<C, R>) {
    this.#owner = owner;
    this.settings = new Settings(host, controls);
    this.runner = new Runner(owner.redraw);
    this.tables = new Tables(this.settings, {
      presets: owner.presets,
      task: (work) => this.task(work),
      changed: (amends) => this.#changedByUser(amends),
      redraw: owner.redraw,
    });
  }

  /** Whether the result on show is that of earlier settings, and must be marked. */
  get outdated(): boolean {
    return this.failed || (this.runner.overdue && this.interim === undefined);
  }

  /** The value of the element's attribute `state`. */
  get phase(): "busy" | "error" | "ready" {
    if (this.runner.busy) return "busy";
    return this.failed || this.refusal ? "error" : "ready";
  }

  /** Whether an exercise is holding the result back. */
  get concealed(): boolean {
    return this.settings.host.hasAttribute("concealed");
  }

  /** Every error that stands, the most important first. */
  get faults(): ScanlabError[] {
    return [this.refusal, ...this.settings.faults.values(), this.#failure].filter((fault) => fault !== undefined);
  }

  faultOf(control: string): ScanlabError | undefined {
    return this.faults.find((fault) => this.settings.blamed(fault.field) === control);
  }

  set(values: Record<string, unknown>) {
    const input = values.input ?? this.settings.controls.input?.value;
    if ("input" in values && input !== this.#owner.values().input) this.tables.startAfresh();
    for (const [name, value] of Object.entries(values)) this.settings.write(name, value);
    this.tables.userEdited(Object.keys(values));
    this.#changedByUser();
  }

  /** Sets a control's attribute to a text that may be no good value. */
  setText(name: string, text: string) {
    this.settings.writeText(name, text);
    this.tables.userEdited([name]);
    this.#changedByUser();
  }

  /** `amends` says that this completes the user's last change, so that both are one step of the history. */
  #changedByUser(amends = false) {
    if (!amends) this.refusal = undefined;
    this.#byUser = true;
    this.#owner.attributesChanged();
    this.#byUser = false;
    this.#owner.emit("scanlab-change", { attributes: Object.fromEntries(this.settings.attributes()), amends });
  }

  /** Reads the attributes, and computes again if they call for it. */
  read() {
    receiveFiles(this.settings.text("input") ?? "");
    const changed = this.settings.read();
    const anyChanged = changed.length > 0;
    const fromOutside = anyChanged && !this.#byUser;
    if (fromOutside) this.tables.forgetChange();
    if (fromOutside || this.concealed) this.refusal = undefined;
    if (anyChanged && this.tables.changing) this.#forgetOtherTable();
    if (this.#mustCompute || changed.some((control) => !control.view)) {
      this.refresh();
    } else if (anyChanged && this.result !== undefined && !this.runner.computing && !this.failed) {
      this.#show(this.result, this.#owner.values());
    }
    this.#owner.redraw();
  }

  /** Stops the work while the element is off the page. The next `read` takes it up again. */
  suspend() {
    this.#mustCompute = this.runner.busy;
    this.runner.drop();
  }

  refresh() {
    this.#mustCompute = false;
    this.interim = undefined;
    this.cancelled = undefined;
    this.#owner.redraw();
    if (this.settings.faults.size === 0) return this.runner.latest((run) => this.#compute(run));
    this.runner.drop();
    this.#fail();
  }

  async #compute(run: Run) {
    const superseded = () => run.signal.aborted || this.runner.stale;
    try {
      await this.tables.loadCautions(run);
      if (superseded()) return;
      const values = this.#owner.values();
      const table = this.tables.identity;
      const result = await this.#owner.compute(run);
      if (run.signal.aborted) return;
      this.#resultTable = table;
      // A result that a newer state is waiting behind still shows, so that a moving slider redraws.
      if (this.runner.stale) return this.#show(result, values);
      this.#show(result, this.#owner.values());
      this.tables.settled();
    } catch (thrown) {
      if (!superseded()) this.#recover(asError(thrown));
    } finally {
      this.#owner.redraw();
    }
  }

  /** After a change of table, an error may be mended by going back or by setting something aside. */
  #recover(fault: ScanlabError) {
    const refusal = this.tables.undo(fault);
    if (refusal) this.refusal = refusal;
    else if (!this.tables.setAside(fault, this.#owner.values())) this.#fail(this.#withRemedies(fault));
  }

  #accept(result: R) {
    this.result = result;
    this.failed = false;
    this.#failure = undefined;
  }

  #show(result: R, values: Values<C>) {
    this.#accept(result);
    this.shown = values;
    this.interim = undefined;
    this.outcome = { values, result, summary: this.#owner.summary(result), figures: this.#owner.figures(result) };
  }

  preview(result: R) {
    if (this.runner.stale) return;
    this.#accept(result);
    this.#resultTable = this.tables.identity;
    this.interim = this.#owner.summary(result);
    this.#owner.redraw();
  }

  #fail(failure?: ScanlabError) {
    this.failed = true;
    this.#failure = failure;
    this.#forgetOtherTable();
  }

  /** Another table's result, with its columns and examples, would mislead even if it were marked. */
  #forgetOtherTable() {
    if (this.#resultTable === this.tables.identity) return;
    this.result = undefined;
    this.outcome = undefined;
    this.interim = undefined;
  }

  task(work: (run: Run) => Promise<void>): Promise<void> {
    this.dismiss();
    return this.runner.aside(async (run) => {
      try {
        await work(run);
      } catch (thrown) {
        if (!run.signal.aborted) this.refusal = this.#withRemedies(asError(thrown));
      }
    });
  }

  /** Clears what the last side job left to say. */
  dismiss() {
    this.refusal = undefined;
    if (this.cancelled === "task") this.cancelled = undefined;
    this.#owner.redraw();
  }

  cancel() {
    if (this.runner.computing) {
      this.#fail();
      this.cancelled = "computation";
    }
    this.cancelled ??= "task";
    this.runner.cancel();
    this.#owner.redraw();
  }

  #withRemedies(fault: ScanlabError & Fault): ScanlabError {
    fault.remedies ??= this.tables.remedies(fault, this.#owner.set);
    return fault;
  }
}
