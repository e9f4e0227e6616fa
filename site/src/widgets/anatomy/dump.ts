// The hex view. Each byte is tinted by the smallest part that it belongs to, and a click on it chooses that part.

import { classMap } from "lit/directives/class-map.js";
import { format, html, inline, sized, t } from "../../kit/index.ts";
import { parseNumber } from "../../kit/numbers.ts";
import { chosen, colour, type FilePart, holds, type Pane } from "./parts.ts";

/** As many bytes as the core sends. */
const PAGE = 256;
/** The width, in pixels, that lines of 16 bytes need beside their offset. */
const wideLineWidth = (offset: number) => 450 + 7.3 * format.count(offset).length;

const letter = (code: number) => (code >= 32 && code < 127 ? String.fromCharCode(code) : "·");

function lines(pane: Pane, perLine: number) {
  const { dump } = pane.file;
  const picked = chosen(pane.file);
  const pairs = dump.hex.toUpperCase().match(/../g) ?? [];
  const cell = (index: number, text: string) => {
    const offset = dump.offset + index;
    const part = dump.parts.find((one) => offset < one.offset + one.length) as FilePart;
    const classes = {
      inside: holds(picked, offset),
      first: offset === part.offset,
      unread: part.reading?.skipped === part.length,
      marked: holds(pane.marked, offset),
    };
    const meaning = [part.label, part.facts?.[0]?.value].filter(Boolean).join(" = ");
    return html`<span class=${classMap(classes)} data-offset=${offset}
      title="${format.count(offset)}: ${meaning}" ${inline({ "--fill": colour(part) })}
      @click=${() => pane.choose(`@${offset}`, { from: dump.offset, marked: { offset, length: 1 } })}>${text}</span>`;
  };
  return Array.from({ length: Math.ceil(pairs.length / perLine) }, (_, line) => {
    const start = line * perLine;
    const own = pairs.slice(start, start + perLine);
    return html`<span class="offset quiet">${format.count(dump.offset + start)}</span>
      <span class="pairs">${own.map((pair, i) => cell(start + i, pair))}</span>
      <span class="letters">${own.map((pair, i) => cell(start + i, letter(Number.parseInt(pair, 16))))}</span>`;
  });
}

const boxOf = (event: Event) => event.target as HTMLInputElement;

/** An offset that the file doesn't have is refused, and stays in the box to be corrected. */
function goToByte(pane: Pane, box: HTMLInputElement) {
  const text = box.value.trim();
  if (text === "") return;
  const offset = /^0x/i.test(text) ? Number(text) : parseNumber(text);
  const last = pane.file.size - 1;
  if (!Number.isInteger(offset) || offset < 0 || offset > last) {
    box.setCustomValidity(t("Type an offset from 0 to {last}.", { last }));
    box.reportValidity();
    return;
  }
  pane.choose(`@${offset}`, { marked: { offset, length: 1 } });
  box.value = "";
}

export function dump(pane: Pane) {
  const { dump, at, size } = pane.file;
  const end = dump.offset + dump.hex.length / 2;
  const range = t("Bytes {first} to {last}", { first: dump.offset, last: end - 1 });
  const earlier = () => pane.choose(at, { from: Math.max(0, dump.offset - PAGE) });
  const later = () => pane.choose(at, { from: end });
  const draw = (width: number) =>
    html`<div class="dump" role="group" aria-label=${range}>${lines(pane, width < wideLineWidth(end) ? 8 : 16)}</div>`;
  return html`<div class="stack bytes">
    <div class="row spread">
      <strong>${range}</strong>
      <span class="row">
        <button type="button" class="plain" ?disabled=${dump.offset === 0} @click=${earlier}>${t("Earlier")}</button>
        <button type="button" class="plain" ?disabled=${end >= size} @click=${later}>${t("Later")}</button>
        <input class="go" inputmode="numeric" aria-label=${t("Go to byte")} placeholder=${t("Go to byte")} 
          @change=${(event: Event) => goToByte(pane, boxOf(event))} @input=${(event: Event) => boxOf(event).setCustomValidity("")}>
      </span>
    </div>
    <div>${sized(draw)}</div>
  </div>`;
}
