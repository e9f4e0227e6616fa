// What a user must not miss about a widget's table. These notes stand above all else in the widget.

import { html, nothing } from "lit";
import type { source } from "../engine/api.gen.ts";
import { t } from "../i18n.ts";

export function cautionNote(name: string, cautions: source.Fact[]) {
  if (cautions.length === 0) return nothing;
  return html`<div class="note stack cautions" role="status" part="cautions">
    <strong>${t("Check how {name} was read", { name })}</strong>
    <ul>${cautions.map((caution) => html`<li>${caution.name}: ${caution.value}</li>`)}</ul>
  </div>`;
}

export function setAsideNote(settings: { label: string; text: string }[], putBack: () => void, close: () => void) {
  if (settings.length === 0) return nothing;
  return html`<div class="note stack set-aside" role="status">
    <p>${t("These settings were for the earlier table, and were set aside:")}</p>
    <ul>${settings.map(({ label, text }) => html`<li>${label}: <code>${text}</code></li>`)}</ul>
    <div class="row">
      <button type="button" @click=${putBack}>${t("Put them back")}</button>
      <button type="button" @click=${close}>${t("Close")}</button>
    </div>
  </div>`;
}
