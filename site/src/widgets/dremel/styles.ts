import { css } from "../../kit/index.ts";

export const styles = css`
  textarea.code { font-size: 0.8em; }
  .cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(7.6em, 1fr)); gap: 0.7em; max-height: 44em; overflow-y: auto; }
  .card { max-width: 16em; border-top: 3px solid var(--colour); font-size: 0.87em; }
  .card.unread { border-top: 3px dashed var(--line-strong); color: var(--quiet); }
  .card table { width: 100%; table-layout: fixed; }
  .card caption { height: 3.3em; padding: 0.3em 0.3em 0; line-height: 1.25; overflow-wrap: anywhere; }
  .card caption small { font-weight: normal; white-space: nowrap; }
  .card :is(th, td) { padding: 0 0.3em; border: 0; line-height: 1.9; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .card thead th { border-bottom: 1px solid var(--line); color: var(--quiet); font-weight: normal; }
  .card tr > :not(:first-child) { width: 1.6em; text-align: center; text-overflow: clip; }
  .card .starts > * { border-top: 1px dashed var(--line-strong); }
  .card button { all: unset; display: block; width: 100%; overflow: hidden; text-overflow: ellipsis; cursor: pointer; }
  .card button:focus-visible { outline: 2px solid var(--text); outline-offset: -2px; }
  .card tbody tr:has(button):hover { background: var(--sunken); }
  .card tbody tr.now, .card tbody tr.now:hover { background: var(--colour); color: var(--on-fill); }
  .card .now > * { font-weight: 600; }
  .card tr:not(.now) i { color: var(--quiet); }

  .walk, .assembly, .why { align-content: start; }
  .why { min-height: 11.5em; gap: 0.5em; }
  .stepper input { flex: 1; min-width: 4em; }
  .stepper [aria-disabled="true"] { color: var(--quiet); cursor: default; }
  .path { display: flex; flex-wrap: wrap; gap: 0.4em; padding: 0; list-style: none; }
  .path li {
    display: grid;
    padding: 0.25em 0.6em;
    border: 2px solid var(--colour);
    border-radius: var(--radius);
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
  .path .absent { border: 2px dashed var(--line-strong); color: var(--quiet); }
  .path small:not(.fate) { color: var(--quiet); }

  pre { max-height: 24em; margin: 0; padding: 0.7em; overflow-y: auto; border-radius: var(--radius); background: var(--sunken);
    font: 0.8em / 1.5 var(--mono); white-space: pre-wrap; overflow-wrap: anywhere; }
  pre mark { background: var(--colour); color: var(--on-fill); }
  .later { visibility: hidden; }
  figcaption { min-height: 2.9em; font-size: 0.9em; overflow-wrap: anywhere; }
`;
