import { html, nothing } from "lit";
import { t } from "../i18n.ts";
import type { Controls, Values } from "./controls/control.ts";
import { isHidden, isLocked } from "./element.ts";
import type { Settings } from "./settings.ts";

/** A thing to try. The controls that it leaves out, but that another preset sets, go back to their defaults. */
export interface Preset<C extends Controls> {
  label: string;
  values: Partial<Values<C>>;
}

/** A button for each preset that changes no locked or hidden control. `present` are the values now. */
export function presetButtons<C extends Controls>(
  presets: Preset<C>[],
  settings: Settings<C>,
  present: Values<C>,
  set: (values: Partial<Values<C>>) => void,
) {
  const { host, controls } = settings;
  const names = [...new Set(presets.flatMap((preset) => Object.keys(preset.values)))];
  const changedBy = ({ values }: Preset<C>) =>
    names.filter((name) => {
      const control = controls[name];
      return control?.format(values[name] ?? control.value) !== control?.format(present[name]);
    });
  const isFixed = (name: string) => isLocked(host, name) || isHidden(host, name);
  const usable = presets.filter((preset) => !changedBy(preset).some(isFixed));
  // One button that is left of several offers no choice.
  const needed = presets.length > 1 ? 2 : 1;
  if (usable.length < needed || isHidden(host, "presets")) return nothing;
  const button = (preset: Preset<C>) => {
    const values = Object.fromEntries(names.map((name) => [name, preset.values[name]])) as Partial<Values<C>>;
    return html`<button type="button" class="chip" aria-pressed=${changedBy(preset).length === 0}
      @click=${() => set(values)}>${preset.label}</button>`;
  };
  return html`<div class="presets row" role="group" aria-label=${t("Things to try")} part="presets">
    <span class="quiet" aria-hidden="true">${t("Try")}</span>${usable.map(button)}
  </div>`;
}
