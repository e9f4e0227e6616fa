// A script that writes the recommended layout with the user's own engine.

import type { EngineScript } from "../../engine/api.gen.ts";
import { format, html, nothing, saveFile, t } from "../../kit/index.ts";

export const ENGINES = { duckdb: "DuckDB", pyarrow: "pyarrow", spark: "Spark" };

const listing = (label: string, text: string) => html`<pre tabindex="0" role="group" aria-label=${label}>${text}</pre>`;

export function scriptView({ file, text, prepare, bytes, unexpressed, notes }: EngineScript) {
  return html`<div class="stack" role="status">
      <p>${t("With this engine's files the workload is predicted to read {bytes}, by weight.", { bytes: format.bytes(bytes) })}</p>
      ${unexpressed.length > 0 ? html`<p>${t("What this engine can't express:")}</p>` : nothing}
      <ul class="notes">${unexpressed.map((note) => html`<li>${note}</li>`)}</ul>
      ${notes.map((note) => html`<p>${note}</p>`)}
    </div>
    ${prepare ? listing(t("The command to run first"), prepare) : nothing}
    ${listing(file, text)}
    <div class="row">
      <button type="button" class="primary" @click=${() => saveFile(file, new Blob([text]))}>${t("Save {file}", { file })}</button>
    </div>`;
}
