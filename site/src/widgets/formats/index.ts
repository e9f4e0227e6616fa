import type { formats } from "../../engine/api.gen.ts";
import { layoutList } from "../../kit/controls/layouts.ts";
import { readSetting } from "../../kit/controls/options.ts";
import {
  bars,
  choice,
  columnColour,
  css,
  dataTable,
  type Figure,
  format,
  html,
  inline,
  inputPicker,
  legend,
  nothing,
  type Run,
  t,
  Widget,
} from "../../kit/index.ts";

const WEEK = "sample:orders/2026-09-07..2026-09-13";
const MIXED = columnColour(1);
const ZSTD = "parquet codec=zstd";

const side = (label: string, value: string) => ({
  ...choice({ label, value, options: [], view: true }),
  takes: "one of the layout lines",
});

const controls = {
  first: side(t("Compare the columns of"), "csv"),
  second: side(t("With those of"), ZSTD),
  input: inputPicker({ value: WEEK }),
  read: readSetting(),
  layouts: layoutList({
    value: ["csv", "jsonl", "parquet codec=none", "parquet codec=snappy", ZSTD],
    ofInput: true,
  }),
};

/** One table in five layouts: the size of each, and what every column takes as text and in Parquet. */
export default class Formats extends Widget<typeof controls, formats.Result> {
  static override controls = controls;
  static override styles = css`
    .portion { display: grid; grid-template-columns: minmax(3em, 1fr) 3.2em 4.6em; gap: 0.5em; align-items: center; text-align: end; }
    .portion .bar { grid-area: auto; height: 0.9em; }
    .details-part :is(td, th) { padding-block: 0.2em; }
    .details-part td { width: 38%; }
    @container (width < 36em) {
      .portion { grid-template-columns: 1fr; gap: 0; }
      .details-part :is(td, th) { padding-inline: 0.3em; overflow-wrap: anywhere; }
      .details-part th small { display: none; }
      .details-part td { width: 27%; }
    }
  `;

  protected override presets() {
    const preset = (label: string, ...layouts: string[]) => ({
      label,
      values: { layouts, first: layouts[0], second: layouts.at(-1) },
    });
    return [
      { label: t("Five ways"), values: {} },
      preset(t("Compress the text too"), "csv", "csv codec=zstd", "jsonl", "jsonl codec=zstd", ZSTD),
      preset(t("Choose the encodings"), ZSTD, `${ZSTD} encoding=plain`, `${ZSTD} encoding=auto`),
      preset(t("Shuffle the rows"), ZSTD, `${ZSTD} sort=shuffle`),
    ];
  }

  protected compute(run: Run) {
    const { input, read, layouts } = this.values;
    return run.call("sizes", { input, read, layouts });
  }

  protected summary({ summary }: formats.Result) {
    return summary;
  }

  protected picture({ ways }: formats.Result) {
    const bar = (size: formats.LayoutSize, at: number) => ({
      label: html`<code>${size.layout}</code>`,
      value: size.bytes,
      note: at > 0 ? format.ratio(size.ratio) : undefined,
      colour: MIXED,
      parts: size.mixed
        ? undefined
        : [
            { value: size.bytes - size.overhead.bytes, fate: "needed" as const },
            { value: size.overhead.bytes, fate: "metadata" as const },
          ],
    });
    return html`${bars(ways.map(bar), { unit: "bytes" })}
      ${legend([
        { fate: "needed", label: t("Values") },
        { fate: "metadata", label: t("Names, separators and metadata") },
        ...(ways.some((size) => size.mixed) ? [{ colour: MIXED, label: t("Both, compressed together") }] : []),
      ])}`;
  }

  protected override form() {
    const input = this.control("input");
    const editor = html`<div class="stack">${this.control("layouts")}</div>`;
    const open = this.values.layouts.length === 1;
    return html`<div class="controls">${input}</div>${this.fold(t("Edit the layouts"), ["layouts"], editor, open)}`;
  }

  #sides({ ways }: formats.Result): formats.LayoutSize[] {
    const find = (line: string, fallback: number) =>
      ways.find(({ layout }) => layout === line) ?? ways.at(fallback) ?? [];
    return [find(this.values.first, 0), find(this.values.second, -1)].flat();
  }

  protected figures(result: formats.Result): Figure[] {
    const { ways, schema, rowCount } = result;
    const columns = ways.at(-1)?.columns ?? [];
    const largest = columns.findIndex(({ bytes }) => columns.every((other) => other.bytes <= bytes));
    const common = { basis: "measured", unlisted: true } as const;
    return [
      { name: "rows", label: t("Rows"), value: rowCount, ...common },
      {
        name: "smallest",
        label: t("Smallest"),
        value: Math.min(...ways.map((size) => size.bytes)),
        unit: "bytes",
        ...common,
      },
      { name: "dearest", label: t("Largest column"), value: schema[largest]?.name ?? "", ...common },
    ];
  }

  protected override details(result: formats.Result) {
    const sides = this.#sides(result);
    const options = result.ways.map(({ layout }) => layout);
    const portions = (size: formats.LayoutSize) => [...size.columns, size.overhead];
    const widest = Math.max(
      ...sides
        .filter((size) => !size.mixed)
        .flatMap(portions)
        .map(({ share }) => share),
    );
    const rows = [...result.schema, { name: t("All the rest"), type: "" }];
    const column = (size: formats.LayoutSize) => ({
      label: html`<code>${size.layout}</code>`,
      cell(_: unknown, at: number) {
        if (size.mixed) return "–";
        const { share, bits, bytes } = size.columns[at] ?? size.overhead;
        const fate = at < size.columns.length ? "needed" : "metadata";
        const fill = html`<span class="fill ${fate}" ${inline({ width: `${(100 * share) / widest}%` })}></span>`;
        return html`<span class="portion" title=${format.bytes(bytes)}>
          <span class="bar">${bytes > 0 ? fill : nothing}</span>
          <span>${format.percent(share)}</span><small>${t("{bits} bits", { bits: format.number(bits) })}</small>
        </span>`;
      },
    });
    const picker = (name: "first" | "second", size?: formats.LayoutSize) =>
      this.control(name, { options, value: size?.layout, hint: size?.finding });
    return html`<div class="controls">${picker("first", sides[0])}${picker("second", sides[1])}</div>
      ${dataTable(
        rows,
        [{ label: t("Column"), cell: ({ name, type }) => html`${name} <small>${type}</small>` }, ...sides.map(column)],
        { caption: t("Each column’s share of the bytes, and its bits per row"), basis: "measured" },
      )}`;
  }
}
