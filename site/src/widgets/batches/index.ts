import type { batches } from "../../engine/api.gen.ts";
import {
  bars,
  choice,
  columnColour,
  dataTable,
  type Figure,
  format,
  html,
  inputPicker,
  numberBox,
  type Preset,
  type Run,
  stored,
  t,
  textBox,
  type Values,
  Widget,
} from "../../kit/index.ts";

const controls = {
  input: inputPicker(),
  column: choice({ label: t("Column to add up"), value: "", options: [], ofInput: true }),
  atLeast: textBox({ label: t("Keep values of at least"), value: "", placeholder: t("no filter"), ofInput: true }),
  sizes: textBox({
    label: t("Batch sizes"),
    value: "1 4 16 64 256 1024 4096 65536",
    wide: true,
    hint: t("Up to 12, with spaces between."),
  }),
  notation: stored({
    label: t("Notation"),
    value: "",
    hint: t("Typing in the box sets this to “typed”. Without it, every comma separates two items."),
  }),
  runs: numberBox({ label: t("Timed runs"), value: 7, min: 1, max: 25, advanced: true }),
  read: stored({ label: t("Read options"), value: "", ofInput: true }),
};

/** The attribute may always list digits in this way, as the links of the first release do. */
const PLAIN_LIST = /^[\d\s,;]*$/;

const nameOf = ({ batch }: batches.Entrant) =>
  batch === 0 ? t("A row at a time") : t("Batches of {rows}", { rows: batch });

/** The same sum, timed a row at a time and in batches of several sizes. */
export default class Batches extends Widget<typeof controls, batches.Result> {
  static override controls = controls;

  protected override presets(): Preset<typeof controls>[] {
    const filter = { label: t("With a filter"), values: { atLeast: "7500" } };
    return [
      { label: t("From 1 to 65,536"), values: {} },
      { label: t("Small batches"), values: { sizes: "1 2 4 8 16 32" } },
      { label: t("Huge batches"), values: { sizes: "1024 16384 262144 1048576" } },
      ...(this.values.input === "sample:sales" ? [filter] : []),
    ];
  }

  protected override set(values: Partial<Values<typeof controls>>) {
    const notation = values.sizes === undefined ? undefined : "typed";
    super.set("sizes" in values ? { notation, ...values } : values);
  }

  protected async compute(run: Run) {
    const { notation, sizes: text, ...request } = this.values;
    const isPlain = notation !== "typed" && PLAIN_LIST.test(text);
    const items = isPlain ? (text.match(/\d+/g) ?? []) : (await run.call("list", { text, field: "sizes" })).items;
    // An item that is no whole number is sent as 0, so that the core's message gives the range.
    const sizes = items.map(format.parse).map((size) => (Number.isSafeInteger(size) ? size : 0));
    return run.call("batches", { ...request, sizes });
  }

  protected summary(result: batches.Result) {
    return result.summary;
  }

  protected picture({ sql, entrants }: batches.Result) {
    const list = entrants.map((entrant) => ({
      label: nameOf(entrant),
      value: entrant.millis.median,
      colour: columnColour(entrant.batch === 0 ? 9 : 0),
      note: entrant.batch === 0 ? undefined : t("{ratio} as fast", { ratio: format.ratio(entrant.speedup) }),
      strong: entrant.batch === 0,
    }));
    return html`<p class="note code">${sql}</p>${bars(list, { unit: "millis" })}`;
  }

  protected figures({ rows, entrants, agree }: batches.Result): Figure[] {
    const first = entrants[0];
    const last = entrants.at(-1);
    return [
      { name: "rows", label: t("Rows"), value: rows, basis: "measured" },
      { name: "sum", label: t("Sum"), value: first?.sum ?? "", basis: "measured" },
      { name: "agree", label: t("Same sum every way"), value: agree ? t("yes") : t("no"), basis: "measured" },
      { name: "calls", label: t("Calls"), value: last?.calls ?? 0, basis: "measured", unlisted: true },
    ];
  }

  protected override form() {
    const column = this.control("column", { options: this.result?.columns ?? [], value: this.result?.column });
    return html`<div class="controls">${column}${this.control("atLeast")}${this.control("sizes")}</div>
      ${this.fold(t("More options"), ["input", "runs"])}`;
  }

  protected override details({ entrants, method }: batches.Result) {
    const table = dataTable(
      entrants,
      [
        { label: t("Engine"), cell: nameOf },
        { label: t("Calls"), unit: "count", cell: ({ calls }) => calls },
        { label: t("Median, ns per row"), unit: "number", cell: ({ nanosPerRow }) => nanosPerRow.median },
        { label: t("Fastest"), unit: "number", cell: ({ nanosPerRow }) => nanosPerRow.fastest },
        { label: t("Slowest"), unit: "number", cell: ({ nanosPerRow }) => nanosPerRow.slowest },
      ],
      { caption: t("Calls and time"), basis: "measured" },
    );
    return html`${table}<p class="quiet">${method}</p>
      <p><button type="button" @click=${() => this.refresh()}>${t("Time it again")}</button></p>`;
  }
}
