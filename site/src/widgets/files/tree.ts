import type { smallfiles } from "../../engine/api.gen.ts";
import { css, format, html, inline, nothing, t } from "../../kit/index.ts";

export const styles = css`
  .tree {
    max-height: 26em;
    overflow: auto;
    position: relative;
    padding: 0.4em 0.5em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    font-size: 0.9em;
  }
  .tree ul { padding: 0; list-style: none; }
  .tree ul ul { margin-inline-start: 0.45em; padding-inline-start: 0.7em; border-inline-start: 1px solid var(--line); }
  .node {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 4em 4.2em;
    gap: 0 0.6em;
    align-items: center;
    width: 100%;
    min-height: 24px;
    padding: 0;
    border: 0;
    border-radius: 3px;
    text-align: start;
  }
  .node code { overflow-wrap: anywhere; background: none; padding: 0; }
  .node .bar { grid-area: auto; height: 0.8em; }
  .node .size { text-align: end; color: var(--quiet); }
  .node small { grid-column: 1 / -1; }
  .pruned code { color: var(--quiet); text-decoration: line-through; }
  button.node code::before { content: "▸"; display: inline-block; width: 1.1em; }
  button.node[aria-expanded="true"] code::before { content: "▾"; }
  @container (width < 28em) { .node { grid-template-columns: minmax(0, 1fr) 2.4em 4em; gap: 0 0.3em; } }
  .stages { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22em), 1fr)); gap: 1em 1.5em; align-items: start; }
  .stages > .stack { gap: 0.45em; }
  .merged .tree { max-height: 11.5em; }
  .merged .heading:not(:first-child) { margin-top: 0.4em; }
`;

/** What the query did with a node's bytes, as parts of a bar. */
export function fates(node: smallfiles.Node) {
  return [
    { value: node.readData, fate: "needed" as const },
    { value: node.readMetadata, fate: "metadata" as const },
    { value: node.bytes - node.readData - node.readMetadata, fate: "skipped" as const },
  ];
}

function status({ opened, read }: smallfiles.Node): string {
  if (opened === 0) return t("Pruned");
  return read === 0 ? t("Footer only") : t("Footer and data");
}

/** Draws folder trees, and remembers which folders the user has opened or closed. */
export class Trees {
  #toggled = new Map<string, boolean>();
  #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  draw(label: string, root: smallfiles.Node) {
    return html`<div class="tree" tabindex="0" role="group" aria-label=${label}>${this.#list(root, label)}</div>`;
  }

  #list({ children = [] }: smallfiles.Node, path: string): unknown {
    const firstRead = children.find((child) => child.read > 0) ?? children.find((child) => child.opened > 0);
    const firstPruned = children.find((child) => child.opened === 0);
    const item = (node: smallfiles.Node) => {
      const key = `${path}/${node.name}`;
      const [only] = node.children?.length === 1 && !node.children[0]?.children ? node.children : [];
      // A folder with one file shares its line.
      if (only || !node.children) {
        const shown = only ? { ...only, name: node.name + only.name } : node;
        return html`<li>${this.#line(shown, node === firstRead || node === firstPruned)}</li>`;
      }
      const open = this.#toggled.get(key) ?? node === firstRead;
      const toggle = () => {
        this.#toggled.set(key, !open);
        this.#changed();
      };
      return html`<li>${this.#line(node, node === firstPruned, { open, toggle })}${open ? this.#list(node, key) : nothing}</li>`;
    };
    return html`<ul>${children.map(item)}</ul>`;
  }

  #line(node: smallfiles.Node, explained: boolean, folder?: { open: boolean; toggle(): void }) {
    const why = node.reason ? t("{status}: {reason}", { status: status(node), reason: node.reason }) : "";
    const part = ({ value, fate }: ReturnType<typeof fates>[number]) =>
      value > 0
        ? html`<span class="fill ${fate}" ${inline({ width: `${(100 * value) / node.bytes}%` })}></span>`
        : nothing;
    const content = html`<code>${node.name}</code><span class="bar">${fates(node).map(part)}</span>
      <span class="size">${format.bytes(node.bytes)}</span>
      <small class=${explained && why ? "quiet" : "unseen"}>${why || status(node)}</small>`;
    const kind = `node ${node.opened === 0 ? "pruned" : ""} ${node.read > 0 ? "read" : ""}`;
    if (!folder) return html`<div class=${kind} title=${why}>${content}</div>`;
    return html`<button type="button" class=${kind} title=${why}
      aria-expanded=${folder.open} @click=${folder.toggle}>${content}</button>`;
  }
}
