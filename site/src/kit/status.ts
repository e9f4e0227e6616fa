import { html, nothing } from "lit";
import type { ScanlabError } from "../engine/index.ts";
import { t } from "../i18n.ts";
import { message } from "./controls/control.ts";
import type { Runner } from "./runner.ts";

interface Actions {
  redraw(): void;
  runAgain(): void;
}

/** How a widget's work stands, and the bar that says so. The bar stays in view however the page is scrolled. */
export class Status {
  /** Why the present settings have no result. */
  failure?: ScanlabError;
  /** Why a side job, or a change that was tried, came to nothing. The settings and their result still stand. */
  refusal?: ScanlabError;
  cancelled?: "computation" | "task";
  /** Whether the last computation ended with no result. */
  outdated = false;
  #runner: Runner;
  #actions: Actions;
  #watcher?: IntersectionObserver;
  #watched: Element | null = null;
  /** An error beside a control that has been scrolled out of view. */
  #unseen?: Element;

  constructor(runner: Runner, actions: Actions) {
    this.#runner = runner;
    this.#actions = actions;
  }

  succeed() {
    this.failure = undefined;
    this.outdated = false;
  }

  fail(failure: ScanlabError | undefined) {
    this.failure = failure;
    this.outdated = true;
  }

  beginTask() {
    this.refusal = undefined;
    if (this.cancelled === "task") this.cancelled = undefined;
  }

  #cancel() {
    const { computing } = this.#runner;
    if (computing) this.fail(undefined);
    if (this.cancelled !== "computation") this.cancelled = computing ? "computation" : "task";
    this.#runner.cancel();
    this.#actions.redraw();
  }

  #dismiss() {
    this.beginTask();
    this.#actions.redraw();
  }

  watch(connection: AbortSignal) {
    const seen = (entries: IntersectionObserverEntry[]) => {
      const last = entries.at(-1);
      this.#unseen = last?.isIntersecting ? undefined : last?.target;
      this.#actions.redraw();
    };
    const watcher = new IntersectionObserver(seen);
    connection.addEventListener("abort", () => watcher.disconnect());
    this.#watcher = watcher;
    this.#watched = null;
  }

  /** Follows the first error that stands beside a control. */
  drawn(root: ShadowRoot) {
    const error = root.querySelector(".body .help > .error");
    if (error === this.#watched) return;
    this.#watched = error;
    this.#watcher?.disconnect();
    if (error) this.#watcher?.observe(error);
    if (this.#unseen) this.#actions.redraw();
    this.#unseen = undefined;
  }

  #progress() {
    const { busy, progress } = this.#runner;
    if (!busy) return nothing;
    return html`<div class="row progress">
      <span id="step">${progress?.step ?? t("Working…")}</span>
      <progress aria-labelledby="step" value=${progress?.done ?? nothing}></progress>
      <button type="button" @click=${() => this.#cancel()}>${t("Cancel")}</button>
    </div>`;
  }

  #pointer() {
    const error = this.#unseen;
    if (!error || this.#runner.busy) return nothing;
    return html`<div class="row unseen-error">
      <span>${t("There is an error out of view.")}</span>
      <button type="button" @click=${() => error.scrollIntoView({ block: "center" })}>${t("Show it")}</button>
    </div>`;
  }

  /** `unplaced` are the errors that have no control to stand beside. */
  render(unplaced: ScanlabError[]) {
    const close = html`<button type="button" class="plain" @click=${() => this.#dismiss()}>${t("Close")}</button>`;
    const again = html`<button type="button" @click=${this.#actions.runAgain}>${t("Run again")}</button>`;
    const errors = unplaced.map((fault, at) =>
      message(at === 0 ? "failure" : `failure-${at}`, fault, fault === this.refusal ? close : nothing),
    );
    const cancelled = html`<p class="note row" role="alert">${t("Cancelled.")} ${this.cancelled === "task" ? close : again}</p>`;
    return html`<div class="status">
      ${errors}${this.cancelled ? cancelled : nothing}
      <div class="floating">${this.#progress()}${this.#pointer()}</div>
    </div>`;
  }
}
