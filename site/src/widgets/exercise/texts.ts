import { fill } from "../../i18n.ts";
import { attributeOf } from "../../kit/element.ts";
import { figureText } from "../../kit/figures.ts";
import type { Outcome } from "../../kit/state.ts";

/** What each {name} stands for. */
export type Placeholders = Record<string, string | number>;

export function placeholdersOf({ figures, values }: Outcome): Placeholders {
  const all: Placeholders = {};
  for (const figure of figures) all[figure.name] = figureText({ ...figure, of: undefined });
  for (const [name, value] of Object.entries(values)) {
    all[attributeOf(name)] = typeof value === "number" ? value : [value].flat().join(", ");
  }
  return all;
}

function textNodes(part: Element): Node[] {
  const nodes = [];
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) nodes.push(node);
  return nodes;
}

/** The question, the hint and the explanation of an exercise. */
export class Texts {
  #host: HTMLElement;
  /** Each piece of text as it was written, with its placeholders. */
  #templates = new WeakMap<Node, string>();

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  get #parts(): HTMLElement[] {
    return [...this.#host.querySelectorAll<HTMLElement>(":scope > [slot]")];
  }

  has(slot: string): boolean {
    return this.#parts.some((part) => part.slot === slot);
  }

  /** Without values, each placeholder shows as a gap. */
  fill(values: Placeholders | undefined) {
    for (const node of this.#parts.flatMap(textNodes)) {
      const template = this.#templates.get(node) ?? node.nodeValue ?? "";
      this.#templates.set(node, template);
      const text = values ? fill(template, values) : template.replace(/\{[\w.-]+\}/g, "…");
      if (node.nodeValue !== text) node.nodeValue = text;
    }
  }

  /** Copies of the parts as they were written. */
  authored(): HTMLElement[] {
    return this.#parts.map((part) => {
      const copy = part.cloneNode(true) as HTMLElement;
      const written = textNodes(part).map((node) => this.#templates.get(node));
      for (const [at, node] of textNodes(copy).entries()) node.nodeValue = written[at] ?? node.nodeValue;
      return copy;
    });
  }
}
