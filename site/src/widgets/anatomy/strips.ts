// The picture: the file as a strip, and under it each chosen part, enlarged.

import { format, html, inline, nothing, sized, t } from "../../kit/index.ts";
import { colour, contentOf, type FilePart, fates, leadsTo, type Pane, trail } from "./parts.ts";

/** The least width of a part, in pixels, so that four magic bytes can be seen beside a gigabyte. */
const MIN_WIDTH = 5;

interface Placed {
  part: FilePart;
  left: number;
  width: number;
}

function place(whole: FilePart, room: number): Placed[] {
  const parts = whole.parts ?? [];
  const least = Math.min(MIN_WIDTH, room / parts.length / 2);
  const scale = (room - least * parts.length) / Math.max(1, whole.length);
  let left = 0;
  return parts.map((part) => {
    const width = least + part.length * scale;
    left += width;
    return { part, left: left - width, width };
  });
}

function piece(pane: Pane, { part, left, width }: Placed) {
  const shares = fates(part);
  const fill =
    shares.length > 0
      ? shares.map(({ fate, share }) => html`<i class="fill ${fate}" ${inline({ flex: `${share} 0 2px` })}></i>`)
      : html`<i class="tint ${contentOf(part)}" ${inline({ "--fill": colour(part) })}></i>`;
  return html`<div class="piece ${leadsTo(part, pane.file.at) ? "on" : ""}" title="${part.label}, ${format.bytes(part.length)}"
    ${inline({ left: `${left}px`, width: `${width}px` })} @click=${() => pane.choose(part.at)}>
    ${fill}${width > 34 ? html`<span>${part.label}</span>` : nothing}
  </div>`;
}

function strip(pane: Pane, whole: FilePart, room: number) {
  const placed = place(whole, room);
  const next = placed.find(({ part }) => part.parts && leadsTo(part, pane.file.at));
  const funnel = next && `polygon(${next.left}px 0, ${next.left + next.width}px 0, 100% 100%, 0 100%)`;
  return html`<div class="strip">${placed.map((one) => piece(pane, one))}</div>
    ${funnel ? html`<div class="funnel" ${inline({ "clip-path": funnel })}></div>` : nothing}`;
}

export function strips(pane: Pane) {
  const parts = trail(pane.file);
  const crumb = (part: FilePart, index: number) =>
    html`<li><button type="button" class="plain" aria-current=${part.at === pane.file.at} @click=${() => pane.choose(part.at)}>
      ${index === 0 ? pane.file.path : part.label}</button></li>`;
  const label = t("The parts of the file, to scale. The table of parts below lists them.");
  return html`<div role="group" aria-label=${t("Path to the chosen part of {file}", { file: pane.title })}>
      <ol class="crumbs">${parts.map(crumb)}</ol>
    </div>
    <div class="strips" role="img" aria-label=${label}>
      ${sized((room) => parts.filter((part) => part.parts).map((part) => strip(pane, part, room)))}
    </div>`;
}
