import type { bytemap } from "../../engine/api.gen.ts";
import { columnColour, resolveColour } from "../colours.ts";
import { type Box, cut, everyTile, MIN_SIZE, type Tile } from "./tiles.ts";

/** The columns of which a map shows needed bytes. Their order gives their colours. */
export function neededColumns(...maps: (bytemap.ByteMap | undefined)[]): string[] {
  const names = new Set<string>();
  const walk = (part: bytemap.Part, columns: string[]) => {
    for (const share of part.shares ?? []) if (share.state === "needed") names.add(columns[share.column] ?? "");
    for (const inner of part.parts ?? []) walk(inner, columns);
  };
  for (const map of maps) for (const part of map?.parts ?? []) walk(part, map?.columns ?? []);
  return [...new Set(maps.flatMap((map) => map?.columns ?? []))].filter((name) => names.has(name));
}

/** Paints tiles on a canvas, in the colours and patterns of widget.css. */
export class Painter {
  #context: CanvasRenderingContext2D;
  #scale = devicePixelRatio;
  #fills = new Map<string, string | CanvasPattern>();
  #canvas: HTMLCanvasElement;
  #colourOf: (column: number) => string;

  constructor(canvas: HTMLCanvasElement, columns: string[], coloured: string[]) {
    this.#canvas = canvas;
    canvas.width = Math.round(canvas.clientWidth * this.#scale);
    canvas.height = Math.round(canvas.clientHeight * this.#scale);
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#colourOf = (column) => columnColour(Math.max(0, coloured.indexOf(columns[column] ?? "")));
    this.#fills.set(
      "var(--unneeded)",
      this.#pattern("var(--unneeded)", "#fff6", 6, (x, y) => (x + y) % 6 < 2),
    );
    this.#fills.set(
      "var(--metadata)",
      this.#pattern("var(--metadata)", "var(--surface)", 4, (x, y) => x === 1 && y === 1),
    );
  }

  #pattern(ground: string, ink: string, size: number, inked: (x: number, y: number) => boolean): CanvasPattern {
    const cell = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const context = cell.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = resolveColour(this.#canvas, ground);
    context.fillRect(0, 0, size, size);
    context.fillStyle = resolveColour(this.#canvas, ink);
    for (let y = 0; y < size; y++) for (let x = 0; x < size; x++) if (inked(x, y)) context.fillRect(x, y, 1, 1);
    const pattern = this.#context.createPattern(cell, "repeat") as CanvasPattern;
    pattern.setTransform(new DOMMatrix().scale(Math.round(this.#scale) || 1));
    return pattern;
  }

  #use(colour: string) {
    const fill = this.#fills.get(colour) ?? resolveColour(this.#canvas, colour);
    this.#fills.set(colour, fill);
    this.#context.fillStyle = fill;
  }

  /** Fills whole device pixels, so that neighbours meet without a seam. */
  #fill({ x, y, width, height }: Box, colour: string) {
    const toPixels = (length: number) => Math.round(length * this.#scale);
    const left = toPixels(x);
    const top = toPixels(y);
    this.#use(colour);
    this.#context.fillRect(left, top, toPixels(x + width) - left, toPixels(y + height) - top);
  }

  paint(tiles: Tile[]) {
    const all = [...everyTile(tiles)];
    const pieces = all.flatMap((one) => {
      const shares = one.part.shares ?? [];
      const needed = shares.map((share) => share.state === "needed");
      const sizes = shares.map((share) => share.bytes);
      const boxes = cut(one, sizes, one.height >= 4 * MIN_SIZE, needed);
      return shares.map((share, i) => ({
        share,
        box: boxes[i] as Box,
        besideSkipped: one.parent?.part.read !== one.parent?.part.length,
      }));
    });
    // What matters most is painted last, and may spread over its neighbours to stay in sight.
    for (const state of ["skipped", "unneeded", "metadata", "needed"]) {
      for (const { share, box, besideSkipped } of pieces.filter((piece) => piece.share.state === state)) {
        const colour = state === "needed" ? this.#colourOf(share.column) : `var(--${state})`;
        const mustShow = besideSkipped && (state === "needed" || state === "metadata");
        this.#fill(mustShow ? visible(box) : box, colour);
      }
    }
    for (const one of all) this.#edge(one);
    for (const one of all) this.#label(one);
  }

  /** Draws the line before a tile, where there is room for one. */
  #edge(one: Tile) {
    const { x, y, width, height, part, parent } = one;
    if (Math.min(width, height) < 2 * MIN_SIZE && !(part.kind === "file" && Math.min(width, height) > MIN_SIZE)) return;
    if (part.kind === "block" && part.read === part.length) return;
    const thick = part.kind === "file" && width > 24 ? 3 : 1;
    this.#context.globalAlpha = part.kind === "file" || part.kind === "group" ? 1 : 0.55;
    if (x > (parent?.x ?? 0) + 0.5) this.#fill({ x: x - (thick >> 1), y, width: thick, height }, "var(--surface)");
    if (y > (parent?.y ?? 0) + 0.5) this.#fill({ x, y, width, height: 1 }, "var(--surface)");
    this.#context.globalAlpha = 1;
  }

  /** Names a column's chunk inside it, where the name fits and the chunk has one colour. */
  #label({ x, y, width, height, part, children }: Tile) {
    if (part.kind !== "chunk" || height < 15 || width < 90 || (part.read > 0 && part.read < part.length)) return;
    const context = this.#context;
    context.font = `${11 * this.#scale}px ${getComputedStyle(this.#canvas).fontFamily}`;
    const state = (part.shares ?? children[0]?.part.shares)?.[0]?.state;
    if (state === "unneeded" || context.measureText(part.label).width > (width - 10) * this.#scale) return;
    this.#use(part.read > 0 ? "var(--on-fill)" : "var(--quiet)");
    context.fillText(part.label, (x + 5) * this.#scale, (y + 12) * this.#scale);
  }
}

/** Widens a box to at least one pixel each way. */
function visible(box: Box): Box {
  const width = Math.max(box.width, 1);
  const height = Math.max(box.height, 1);
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}
