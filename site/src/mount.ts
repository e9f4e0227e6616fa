import { useLanguage } from "./assets.ts";
import type { NamedBlob } from "./engine/index.ts";
import type { Controls } from "./kit/controls/control.ts";
import type { Outcome } from "./kit/widget.ts";
import type { Shell } from "./shell.ts";

/** What a shell needs of its widget. */
export interface Mounted {
  readonly outcome?: Outcome;
  openFiles?(files: (File | NamedBlob)[]): Promise<boolean>;
  connect(): void;
  disconnect(): void;
}

interface WidgetClass {
  controls: Controls;
  new (host: HTMLElement): Mounted;
}

/** Loads an element's widget. The catalogue comes first, so that a module may call t() as it loads. */
export async function widgetClass(host: Element): Promise<WidgetClass> {
  await useLanguage(host.closest("[lang]")?.getAttribute("lang") ?? "en");
  const name = host.localName.replace("scanlab-", "");
  return (await import(`./widgets/${name}/index.ts`)).default;
}

export async function mount(host: HTMLElement): Promise<Mounted> {
  // An exercise must set its widget up before that shows anything.
  await host.parentElement?.closest<Shell>("scanlab-exercise")?.load();
  return new (await widgetClass(host))(host);
}
