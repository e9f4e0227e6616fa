import type { segmentindex } from "../../engine/api.gen.ts";
import { type Figure, html, nothing, type Run, slider, t, Widget } from "../../kit/index.ts";
import { alternativesView } from "./alternatives.ts";
import { indexStyles, slotsView, streamsView } from "./picture.ts";

const MAX_ROWS = 5_000_000;

const controls = {
  rows: slider({ label: t("Records"), value: 216_000, min: 0, max: MAX_ROWS, log: true }),
  slots: slider({ label: t("Slots"), value: 1024, min: 2, max: 1024, stops: [4, 8, 16, 32, 64, 128, 256, 512, 1024] }),
  workers: slider({ label: t("Workers"), value: 3, min: 1, max: 64, stops: [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 32, 64] }),
  partitions: slider({
    label: t("Fixed partitions"),
    value: 4,
    min: 1,
    max: 100_000,
    log: true,
    hint: t("The alternative that the slots are compared with."),
  }),
};

/** Appends records under a double-increment index, and shares them among workers by slots, by partitions and by bytes. */
export default class Segments extends Widget<typeof controls, segmentindex.Result> {
  static override controls = controls;
  static override styles = indexStyles;

  protected override presets() {
    return [
      { label: t("Eight slots, nearly full"), values: { rows: 7, slots: 8 } },
      { label: t("216,000 records, 1,024 slots"), values: {} },
      { label: t("Seven workers"), values: { workers: 7 } },
      { label: t("A thousand partitions"), values: { partitions: 1000 } },
    ];
  }

  protected compute(run: Run) {
    return run.call("segments", this.values);
  }

  protected summary(result: segmentindex.Result) {
    return result.summary;
  }

  protected picture(result: segmentindex.Result) {
    return html`${slotsView(result, this.shown.slots)}${streamsView(result)}${this.#steps(result)}`;
  }

  #steps({ fullAt }: segmentindex.Result) {
    if (this.isLocked("rows") || this.isHidden("rows") || this.isHidden("controls")) return nothing;
    const step = (label: string, rows: number, kind = "") =>
      html`<button type="button" class=${kind} ?disabled=${rows > MAX_ROWS} @click=${() => this.set({ rows })}>${label}</button>`;
    const { rows } = this.values;
    return html`<div class="row">
      ${step(t("Append a record"), rows + 1, "primary")}
      ${step(t("Fill the slots"), rows === fullAt ? 2 * fullAt : fullAt)}
      ${step(t("Start empty"), 0)}
    </div>`;
  }

  protected figures(r: segmentindex.Result): Figure[] {
    const basis = "measured";
    return [
      { name: "slots-used", label: t("Slots used"), value: r.used, of: this.shown.slots, basis },
      { name: "block-rows", label: t("Records per block"), value: r.blockRows, basis },
      { name: "halvings", label: t("Halvings so far"), value: r.halvings, basis },
      { name: "full-at", label: t("The slots are full at"), value: r.fullAt, basis },
      {
        name: "imbalance",
        label: t("Imbalance"),
        value: r.byPartitions.imbalance,
        unit: "number",
        basis: "modelled",
        unlisted: true,
      },
    ];
  }

  protected override details(result: segmentindex.Result) {
    return this.shown.rows === 0 ? nothing : alternativesView(result, this.shown);
  }
}
