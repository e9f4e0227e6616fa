import { dot, ruleX, ruleY, text } from "@observablehq/plot";
import type { codecs } from "../../engine/api.gen.ts";
import { chart } from "../../kit/chart.ts";
import { columnColour, css, format, html, inline, legend, t } from "../../kit/index.ts";

/** The ends of the bandwidth scale, in MB per second. */
export const SLOWEST = 0.1;
export const FASTEST = 10_000;

export const pictureStyles = css`
  .winners { position: relative; display: flex; height: 1.7em; margin-top: 0.6em; }
  .winners > .fill {
    overflow: hidden;
    box-shadow: inset -1px 0 var(--surface);
    color: var(--on-fill);
    font-size: 0.87em;
    line-height: 1.95em;
    text-align: center;
    white-space: nowrap;
  }
  .marker { position: absolute; inset-block: -0.4em; border-inline-start: 3px solid var(--text); margin-inline-start: -1.5px; }
`;

const speed = (bytes: number) => `${format.bytes(bytes)}/s`;

/** A bandwidth's place, in percent, on a scale of orders of magnitude. */
const place = (megabytes: number) =>
  100 * Math.min(1, Math.max(0, Math.log(megabytes / SLOWEST) / Math.log(FASTEST / SLOWEST)));

function rangeText({ codec, from, to }: codecs.WinningRange) {
  if (!to) return from ? t("{codec}: above {from}", { codec, from: speed(from) }) : t("{codec}: always", { codec });
  return t("{codec}: up to {to}", { codec, to: speed(to) });
}

/** The winners along the bandwidth scale, with a mark at the chosen one. */
export function winnersView(ranges: codecs.WinningRange[], bandwidth: number, colourOf: (codec: string) => string) {
  const stretch = ({ codec, from, to }: codecs.WinningRange) => {
    const width = (to ? place(to / 1e6) : 100) - place(from / 1e6);
    const nameFits = width > 2.2 * codec.length;
    return html`<span class="fill" ${inline({ width: `${width}%`, "--fill": colourOf(codec) })}>${nameFits ? codec : ""}</span>`;
  };
  return html`<div><p class="strong">${t("The quickest codec at each bandwidth")}</p>
      <div class="winners" aria-hidden="true">
        ${ranges.map(stretch)}<span class="marker" ${inline({ left: `${place(bandwidth)}%` })}></span>
      </div>
      <small class="row spread quiet" aria-hidden="true"><span>${speed(SLOWEST * 1e6)}</span><span>${speed(FASTEST * 1e6)}</span></small>
    </div>
    ${legend(ranges.map((range) => ({ label: rangeText(range), colour: colourOf(range.codec) })))}`;
}

/** Size against time. Each codec's line runs from its fastest run to its slowest. */
export function sizeAgainstTime(trials: codecs.Trial[], side: "write" | "read") {
  const label = side === "write" ? t("Time to compress") : t("Time to decompress");
  const points = trials.map((trial, i) => ({
    ...trial[side],
    bytes: trial.bytes,
    name: trial.codec,
    colour: columnColour(i),
  }));
  const at = { x: "median", y: "bytes" };
  return chart(t("Size against time: {label}", { label }), (width) => ({
    height: 290,
    marginRight: 44,
    x: {
      label,
      tickFormat: format.millis,
      ticks: width / 110,
      domain: [0, 1.05 * Math.max(...points.map((point) => point.median))],
      clamp: true,
    },
    y: { label: t("Size"), tickFormat: format.bytes, ticks: 5, grid: true, nice: true, inset: 16 },
    color: { type: "identity" },
    marks: [
      ruleX([0], { stroke: "var(--line-strong)" }),
      ruleY(points, { y: "bytes", x1: "fastest", x2: "slowest", stroke: "colour" }),
      dot(points, { ...at, fill: "colour", r: 4 }),
      // Neighbours in the list have similar figures, so their names go on opposite sides.
      ...[-9, 10].map((dy, half) =>
        text(
          points.filter((_, i) => i % 2 === half),
          { ...at, text: "name", fill: "colour", textAnchor: "start", dx: 3, dy },
        ),
      ),
    ],
  }));
}
