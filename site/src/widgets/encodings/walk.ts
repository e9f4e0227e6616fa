import type { encodings } from "../../engine/api.gen.ts";
import { css, format, html, nothing, t } from "../../kit/index.ts";

export const walkStyles = css`
  .values, .bytes { display: flex; flex-wrap: wrap; gap: 3px; font: 13px / 1.35 var(--mono); }
  .values > button {
    display: grid;
    align-content: start;
    min-height: 0;
    max-width: 100%;
    padding: 2px 6px;
    border-color: var(--line);
    border-radius: 4px;
    font: inherit;
    text-align: center;
  }
  .values span { overflow: hidden; text-overflow: ellipsis; white-space: pre; }
  .values small { color: inherit; font-size: 11px; }
  .bytes { max-height: 15em; overflow-y: auto; position: relative; padding: 3px; }
  .byte { display: grid; text-align: center; }
  .byte > small { font-size: 11px; }
  .pieces { display: flex; gap: 2px; }
  .split > .pieces { margin: -2px 3px; padding: 1px; border: 1px solid var(--line-strong); border-radius: 4px; }
  .legend .piece { font: 12px var(--mono); color: var(--text); cursor: auto; }
  .piece {
    flex: auto;
    padding: 3px 2px;
    border-radius: 3px;
    background: var(--accent-wash);
    box-shadow: inset 0 -2px var(--needed);
    cursor: pointer;
  }
  .piece:only-child { min-width: 1.9em; }
  .piece.header { background: var(--sunken); box-shadow: inset 0 0 0 1px var(--metadata); }
  .piece.padding { background: none; box-shadow: none; color: var(--quiet); }
  .piece.related { outline: 2px solid var(--needed); outline-offset: -1px; }
  .piece.now, .values > button.now { background: var(--needed); color: var(--on-fill); }
  .piece.now:not(.value) { background: var(--metadata); }
  .walk .part-name { margin-bottom: 0.2em; color: var(--quiet); font-size: 0.87em; }
  .stepper input { flex: 1; min-width: 5em; }
  .told { min-height: 4.2em; }
  .told code { display: block; color: var(--quiet); }
`;

/** A step, with the section that it lies in. */
interface Placed extends encodings.WalkStep {
  section: encodings.WalkedSection;
}

const stepsOf = (walk: encodings.Walk): Placed[] =>
  walk.sections.flatMap((section) => section.steps.map((step) => ({ ...step, section })));

const byteAt = (section: encodings.WalkedSection, at: number) =>
  Number.parseInt(section.hex.slice(2 * at, 2 * at + 2), 16);

/** The bits of one byte that a step covers, highest first. */
function bitsOf(step: Placed, at: number) {
  const bits = byteAt(step.section, at).toString(2).padStart(8, "0");
  return bits.slice(Math.max(0, 8 * (at + 1) - step.end), Math.min(8, 8 * (at + 1) - step.start));
}

function bytesOf({ start, end }: encodings.WalkStep) {
  const first = Math.floor(start / 8);
  return Array.from({ length: end > start ? Math.ceil(end / 8) - first : 0 }, (_, i) => first + i);
}

function bitsText(step: Placed) {
  const most = 8;
  const bytes = bytesOf(step);
  if (bytes.length === 0) return t("It takes no bits at all.");
  const bits = bytes.slice(0, most).map((at) => bitsOf(step, at));
  return `${t("Bits: {count}", { count: step.end - step.start })} · ${bits.join(" ")}${bytes.length > most ? " …" : ""}`;
}

function sectionView(
  section: encodings.WalkedSection,
  steps: Placed[],
  now: Placed,
  isText: boolean,
  go: (step: Placed) => void,
) {
  const pieces: Placed[][] = Array.from({ length: section.hex.length / 2 }, () => []);
  for (const step of steps.filter((one) => one.section === section)) {
    for (const at of bytesOf(step)) pieces[at]?.unshift(step);
  }
  const related = (step: Placed) =>
    now.kind === "value" && step.kind === "value" && step.values.some((value) => now.values.includes(value));
  const emphasis = (step: Placed) => {
    if (step === now) return "now";
    return related(step) ? "related" : "";
  };
  const byte = (inside: Placed[], at: number) => {
    const hex = section.hex.slice(2 * at, 2 * at + 2);
    const code = byteAt(section, at);
    const split = inside.length > 1;
    const letter =
      isText && inside[0]?.kind === "value" && code > 32 && code < 127 ? String.fromCharCode(code) : "\u00a0";
    const piece = (step: Placed) =>
      html`<span class="piece ${step.kind} ${emphasis(step)}"
        @click=${() => go(step)}>${split ? bitsOf(step, at) : hex}</span>`;
    return html`<span class="byte ${split ? "split" : ""}">
      <span class="pieces">${inside.map(piece)}</span><small class="quiet">${split ? `= ${hex}` : letter}</small>
    </span>`;
  };
  const title = t("{section} · {bytes} B", { section: section.name, bytes: pieces.length });
  return html`<div>
    <p class="part-name">${title}</p>
    <div class="bytes" role="group" tabindex="0" aria-label=${title}>${pieces.map(byte)}</div>
  </div>`;
}

/** The values are one stop for Tab, since there may be hundreds. The arrows move among them. */
function moveFocus(event: KeyboardEvent) {
  const from = event.target as Element;
  const to = { ArrowLeft: from.previousElementSibling, ArrowRight: from.nextElementSibling }[event.key];
  if (!(to instanceof HTMLElement)) return;
  event.preventDefault();
  to.focus();
  to.click();
}

/** Draws values above their bytes. Steps count from 1, and 0 stands for the first that stores a value. */
export function walkView(walk: encodings.Walk, isText: boolean, position: number, move: (position: number) => void) {
  const steps = stepsOf(walk);
  const storing = (value: number) =>
    steps.findLast((step) => step.kind === "value" && step.values.includes(value)) ??
    steps.find((step) => step.values.includes(value));
  const now = (position > 0 ? steps[Math.min(position, steps.length) - 1] : storing(0)) ?? steps[0];
  if (!now) return html`<p class="note">${t("The first value is too long to draw byte by byte.")}</p>`;
  const at = steps.indexOf(now) + 1;
  const go = (step = now) => move(steps.indexOf(step) + 1);
  const tabStop = now.values.find((value) => value < walk.values.length) ?? 0;
  const notes = walk.values.some((value) => value.becomes);
  const help = t(
    "Bytes are in hexadecimal. A byte that several values share is shown as bits, and is filled from the right.",
  );
  return html`<div class="stack walk">
    <div class="values" role="group" aria-label=${t("Values")} @keydown=${moveFocus}>
      ${walk.values.map(
        (value, i) => html`<button type="button" class=${now.values.includes(i) ? "now" : ""}
          tabindex=${i === tabStop ? 0 : -1} aria-pressed=${now.values.includes(i)} @click=${() => go(storing(i))}>
          <span>${value.null ? "NULL" : value.text || '""'}</span>${notes ? html`<small>${value.becomes || "\u00a0"}</small>` : nothing}
        </button>`,
      )}
    </div>
    ${walk.sections.map((section) => sectionView(section, steps, now, isText, go))}
    <div class="row stepper">
      <button type="button" @click=${() => move(Math.max(1, at - 1))}>${t("Previous step")}</button>
      <button type="button" @click=${() => move(Math.min(steps.length, at + 1))}>${t("Next step")}</button>
      <input type="range" min="1" max=${steps.length} .value=${String(at)} aria-label=${t("Step")}
        @input=${(event: Event) => move((event.target as HTMLInputElement).valueAsNumber)}>
      <span class="quiet">${t("{part} of {whole}", { part: at, whole: steps.length })}</span>
    </div>
    <p class="note told" aria-live="polite">${format.sentence(now.text)}<code>${bitsText(now)}</code></p>
    <ul class="legend">
      <li><span class="piece value">00</span> ${t("Values")}</li>
      <li><span class="piece header">00</span> ${t("Headers and lengths")}</li>
      <li><span class="piece padding">00</span> ${t("Padding")}</li>
    </ul>
    <small class="quiet">${help}</small>
  </div>`;
}

/** Keeps the present step in sight within a section that scrolls. */
export function followStep(root: ShadowRoot) {
  const piece = root.querySelector<HTMLElement>(".piece.now");
  const box = piece?.closest(".bytes");
  if (!piece || !box) return;
  const top = piece.offsetTop - box.scrollTop;
  if (top < 0 || top + piece.offsetHeight > box.clientHeight) box.scrollTop = piece.offsetTop - box.clientHeight / 2;
}
