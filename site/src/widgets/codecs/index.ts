import type { codecs, stopwatch } from "../../engine/api.gen.ts";
import { filesOf } from "../../engine/index.ts";
import {
  badge,
  bars,
  choice,
  columnColour,
  dataTable,
  type Figure,
  format,
  html,
  inputPicker,
  legend,
  numberBox,
  type Preset,
  type Run,
  slider,
  standardSamples,
  stored,
  t,
  textBox,
  Widget,
} from "../../kit/index.ts";
import { FASTEST, pictureStyles, SLOWEST, sizeAgainstTime, winnersView } from "./pictures.ts";

const oneDay = "sample:orders/2026-09-14";

const controls = {
  bandwidth: slider({
    label: t("Bandwidth"),
    value: 10,
    min: SLOWEST,
    max: FASTEST,
    step: 0.1,
    log: true,
    suffix: "MB/s",
    wide: true,
  }),
  job: choice({
    label: t("Job"),
    value: "read",
    options: [
      { value: "read", label: t("Fetch and decompress") },
      { value: "write", label: t("Compress and send") },
      { value: "both", label: t("Both, once each") },
    ],
  }),
  content: choice({
    label: t("What is compressed"),
    value: "parquet",
    options: [
      { value: "parquet", label: t("Parquet pages") },
      { value: "plain", label: t("Parquet pages, all plain") },
      { value: "heap", label: t("Pages of binary rows") },
      { value: "csv", label: t("CSV text") },
    ],
  }),
  input: inputPicker({
    value: oneDay,
    advanced: true,
    samples: [{ value: oneDay, label: t("Sample: a day of café orders") }, ...standardSamples().slice(0, 3)],
  }),
  codecs: textBox({
    label: t("Codecs"),
    value: "none lz4 snappy gzip:1 gzip:6 zstd:1 zstd:3",
    code: true,
    wide: true,
    advanced: true,
    hint: t("Levels run to 9 for gzip and lz4. Those of zstd run to 22, in four steps that begin at 1, 3, 6 and 10."),
  }),
  rows: numberBox({ label: t("Rows to take"), value: 2000, min: 1, max: 100_000, advanced: true }),
  runs: numberBox({ label: t("Timed runs"), value: 7, min: 1, max: 25, advanced: true }),
  read: stored({ label: t("Read options"), value: "", ofInput: true }),
};

type Outcome = codecs.Result & codecs.Ranking;

/** Each codec's size and measured times, and the bandwidths at which the quickest changes. */
export default class Codecs extends Widget<typeof controls, Outcome> {
  static override controls = controls;
  static override styles = pictureStyles;

  /** The last measurement. A new bandwidth or job ranks the same times, so that the picture does not jump. */
  #measured?: { request: string; files: unknown; result: codecs.Result };

  protected override presets(): Preset<typeof controls>[] {
    return [
      { label: t("A slow link"), values: { bandwidth: 1 } },
      { label: t("A fast disk"), values: { bandwidth: 3000 } },
      { label: t("Writing CSV"), values: { job: "write", content: "csv" } },
      {
        label: t("Higher levels"),
        values: { codecs: "none lz4 lz4:9 snappy gzip:1 gzip:6 gzip:9 zstd:1 zstd:3 zstd:6 zstd:10" },
      },
    ];
  }

  protected async compute(run: Run): Promise<Outcome> {
    const { bandwidth, job, codecs, ...rest } = this.values;
    const { items } = await run.call("list", { text: codecs, field: "codecs" });
    const request = { ...rest, codecs: items.flatMap((item) => item.split(/\s+/)) };
    // A new version of a file has the same name.
    const files = filesOf(rest.input);
    if (this.#measured?.request !== JSON.stringify(request) || this.#measured.files !== files) {
      this.#measured = { request: JSON.stringify(request), files, result: await run.call("codecs", request) };
    }
    const { result } = this.#measured;
    return { ...result, ...(await run.call("bandwidth", { trials: result.trials, job, bandwidth })) };
  }

  protected summary({ summary }: Outcome) {
    return summary;
  }

  protected picture({ totals, winner, reigns, trials }: Outcome) {
    const link = { label: t("Crossing the link"), colour: "var(--line-strong)" };
    const work = { label: t("The codec's work"), colour: "var(--text)" };
    const list = totals.map((total) => ({
      label: total.codec,
      value: total.total,
      parts: [
        { ...link, value: total.transfer },
        { ...work, value: total.work },
      ],
      strong: total.codec === winner,
    }));
    const colourOf = (codec: string) => columnColour(trials.findIndex((trial) => trial.codec === codec));
    return html`${bars(list, { unit: "millis" })}<div class="row spread">${legend([link, work])}${badge("modelled")}</div>
      ${winnersView(reigns, this.shown.bandwidth, colourOf)}`;
  }

  protected figures({ winner, bytes, blocks, rows, trials }: Outcome): Figure[] {
    const smallest = trials.reduce((best, trial) => (trial.bytes < best.bytes ? trial : best));
    return [
      { name: "winner", label: t("Quickest"), value: winner, basis: "modelled", unlisted: true },
      { name: "smallest", label: t("Smallest"), value: smallest.codec, basis: "measured" },
      { name: "bytes", label: t("Uncompressed"), value: bytes, unit: "bytes", basis: "measured" },
      { name: "rows", label: t("Rows"), value: rows, basis: "measured" },
      { name: "blocks", label: t("Blocks"), value: blocks, basis: "measured", unlisted: true },
      { name: "ratio", label: t("Ratio"), value: smallest.ratio, unit: "ratio", basis: "measured", unlisted: true },
    ];
  }

  protected override details({ trials, method }: Outcome) {
    const timed = (timing: stopwatch.Timing) => (timing.median === 0 ? "–" : format.timing(timing));
    const table = dataTable<codecs.Trial>(
      trials,
      [
        { label: t("Codec"), cell: ({ codec }) => codec },
        { label: t("Size"), unit: "bytes", cell: ({ bytes }) => bytes },
        { label: t("Ratio"), unit: "ratio", cell: ({ ratio }) => ratio },
        { label: t("Time to compress"), unit: "millis", cell: ({ write }) => timed(write) },
        { label: t("Time to decompress"), unit: "millis", cell: ({ read }) => timed(read) },
      ],
      { caption: t("Size, and median time with its range"), basis: "measured" },
    );
    const again = () => {
      this.#measured = undefined;
      this.refresh();
    };
    return html`<div class="columns">${sizeAgainstTime(trials, "write")}${sizeAgainstTime(trials, "read")}</div>${table}
      <p class="quiet">${method}</p><p><button type="button" @click=${again}>${t("Time it again")}</button></p>`;
  }
}
