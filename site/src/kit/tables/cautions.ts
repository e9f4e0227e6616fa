import { html, nothing } from "lit";
import type { source } from "../../engine/api.gen.ts";
import { t } from "../../i18n.ts";
import type { Run } from "../runner.ts";
import { identityOf, isOwn, titleOf } from "./inputs.ts";

/** What was left out or changed as a user's table was read. */
export class Cautions {
  #last?: { identity: unknown; read: string; list: source.Fact[] };

  #known(input: string, read: string): source.Fact[] | undefined {
    const last = this.#last;
    return last && last.identity === identityOf(input) && last.read === read ? last.list : undefined;
  }

  /** If the table can't be opened, the widget's own computation will say why. */
  async load(run: Run, input: string, read: string) {
    if (!isOwn(input) || this.#known(input, read)) return;
    const identity = identityOf(input);
    const opened = await run.call("open", { input, read }).catch(() => undefined);
    this.#last = opened && { identity, read, list: opened.cautions ?? [] };
  }

  note(input: string, read: string) {
    const list = this.#known(input, read) ?? [];
    if (list.length === 0) return nothing;
    return html`<div class="note stack cautions" role="status" part="cautions">
      <strong>${t("Check how {name} was read", { name: titleOf(input) })}</strong>
      <ul>${list.map((caution) => html`<li>${caution.name}: ${caution.value}</li>`)}</ul>
    </div>`;
  }
}
