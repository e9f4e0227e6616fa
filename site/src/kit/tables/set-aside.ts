// The settings that did not fit a new table. They are listed, so that the user can have them back.

import { html, nothing } from "lit";
import { t } from "../../i18n.ts";
import type { Controls } from "../controls/control.ts";
import type { Settings } from "../settings.ts";

/** A control's value, or one item of its list. */
export interface SetAside {
  name: string;
  value: unknown;
  isItem: boolean;
}

export function putBack(settings: Settings<Controls>, { name, value, isItem }: SetAside) {
  const present = settings.text(name) === null ? [] : [settings.values[name]].flat();
  settings.write(name, isItem ? [...present, value] : value);
}

export function setAsideNote(settings: Settings<Controls>, list: SetAside[], on: { putBack(): void; close(): void }) {
  if (list.length === 0) return nothing;
  const item = ({ name, value, isItem }: SetAside) => {
    const control = settings.controls[name];
    const whole = isItem ? [value] : value;
    return html`<li>${control?.label}: <code>${typeof value === "string" ? value : control?.format(whole)}</code></li>`;
  };
  return html`<div class="note stack set-aside" role="status">
    <p>${t("These settings were for the earlier table, and were set aside:")}</p>
    <ul>${list.map(item)}</ul>
    <div class="row">
      <button type="button" @click=${on.putBack}>${t("Put them back")}</button>
      <button type="button" @click=${on.close}>${t("Close")}</button>
    </div>
  </div>`;
}
