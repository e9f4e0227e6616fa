// The bar that says how a widget's work stands. It stays in view however the page is scrolled.

import { html, nothing } from "lit";
import type { ScanlabError } from "../engine/index.ts";
import { t } from "../i18n.ts";
import { type Controls, message } from "./controls/control.ts";
import type { WidgetState } from "./state.ts";

function progressBar<C extends Controls, R>(state: WidgetState<C, R>) {
  const { progress } = state.runner;
  return html`<div class="row progress">
    <span id="step">${progress?.step ?? t("Working…")}</span>
    <progress aria-labelledby="step" value=${progress?.done ?? nothing}></progress>
    <button type="button" @click=${() => state.cancel()}>${t("Cancel")}</button>
  </div>`;
}

function pointerTo(error: Element | undefined) {
  if (!error) return nothing;
  return html`<div class="row unseen-error">
    <span>${t("There is an error out of view.")}</span>
    <button type="button" @click=${() => error.scrollIntoView({ block: "center" })}>${t("Show it")}</button>
  </div>`;
}

/** `unplaced` are the errors that have no control to stand beside, and `unseen` is one that is out of view. */
export function statusBar<C extends Controls, R>(state: WidgetState<C, R>, unplaced: ScanlabError[], unseen?: Element) {
  const close = html`<button type="button" class="plain" @click=${() => state.dismiss()}>${t("Close")}</button>`;
  const again = html`<button type="button" @click=${() => state.refresh()}>${t("Run again")}</button>`;
  const errors = unplaced.map((fault, at) =>
    message(at === 0 ? "failure" : `failure-${at}`, fault, fault === state.refusal ? close : nothing),
  );
  const cancelled = html`<p class="note row" role="alert">${t("Cancelled.")} ${state.cancelled === "task" ? close : again}</p>`;
  return html`<div class="status">
    ${errors}${state.cancelled ? cancelled : nothing}
    <div class="floating">${state.runner.busy ? progressBar(state) : pointerTo(unseen)}</div>
  </div>`;
}
