// The planner's account of a query: every path that it weighed, and why it took one.

import { css, html, nothing } from "lit";
import type { source } from "../engine/api.gen.ts";
import { t } from "../i18n.ts";
import { badge } from "./figures.ts";
import { number } from "./format.ts";

export const planStyles = css`
  .paths { display: grid; gap: 0.5em; padding: 0; list-style: none; }
  .paths > li {
    display: grid;
    gap: 0.3em;
    padding: 0.5em 0.75em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
  .paths > .chosen { border-color: var(--accent); background: var(--accent-wash); }
  .paths p { font-size: 0.93em; }
  .key-parts { gap: 3px; }
  .key-parts > span { padding: 0.05em 0.5em; border: 1px solid var(--line); border-radius: 3px; color: var(--quiet); font-size: 0.87em; }
  .key-parts > :is(.equal, .range) { border-color: var(--needed); background: var(--needed); color: var(--on-fill); }
  .key-parts > :is(.filter, .skip, .order) { border: 1px dashed var(--text); color: var(--text); }
`;

export function methodName(method: string): string {
  const names: Record<string, string> = {
    scan: t("Full scan"),
    range: t("Key range"),
    lookup: t("Index, then table"),
    pushdown: t("Index with pushdown"),
    covering: t("Covering index"),
    indexscan: t("Whole index"),
    skipscan: t("Skip scan"),
    ordered: t("In order, stopping early"),
    union: t("Union of indexes"),
    intersection: t("Intersection of indexes"),
  };
  return names[method] ?? t("Can't be used");
}

function keyPart({ column, role, inherited }: source.KeyPart) {
  const roles: Record<string, string> = {
    equal: t("narrows"),
    range: t("narrows to a range"),
    filter: t("only tested"),
    order: t("gives the order"),
    skip: t("each value tried"),
  };
  const note = roles[role] ?? (inherited ? t("from the primary key") : "");
  return html`<span class=${role}><span class="code">${column}</span>${note ? ` · ${note}` : ""}</span>`;
}

/** `extra` adds to the heading of a path, such as a button. */
export function planView(plan: source.Plan, extra?: (path: source.Path, position: number) => unknown) {
  const item = (path: source.Path, position: number) =>
    html`<li class=${path.chosen ? "chosen" : ""}>
      <div class="row spread">
        <span class="strong">${path.chosen ? html`<span role="img" aria-label=${t("Used")}>✓</span> ` : nothing}${path.name}</span>
        <span class="row">
          <small>${methodName(path.method)}${path.method ? ` · ${t("cost {cost}", { cost: number(path.cost) })}` : ""}</small>
          ${extra?.(path, position)}
        </span>
      </div>
      ${path.key.some((part) => part.role) ? html`<div class="row key-parts">${path.key.map(keyPart)}</div>` : nothing}
      <p>${path.reason}</p>
    </li>`;
  return html`<ul class="paths" aria-label=${t("The paths that the planner weighed")}>${plan.paths.map(item)}</ul>
    <p class="help">${t("A page read in sequence costs 1, and one read at random costs 4.")} ${badge("modelled")}</p>`;
}
