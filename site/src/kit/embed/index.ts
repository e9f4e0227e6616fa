import { html, nothing } from "lit";
import { EmbedButton } from "./embed/dialog.ts";
import type { Attributes, Subject } from "./embed/snippets.ts";
import { Part } from "./part.ts";
import { inlineCsv } from "./settings.ts";

/** A widget's element, as it is to be embedded with some attributes. */
export function subjectOf(host: HTMLElement, attributes: Attributes): Subject {
  return { name: host.localName.replace("scanlab-", ""), attributes, csv: inlineCsv(host) };
}

/** The button Embed. Only the site's own pages offer it, and an exercise offers it for the widget inside. */
export function embedButton(host: HTMLElement, attributes: () => Attributes, more?: () => Partial<Subject>) {
  if (!host.closest("[data-scanlab-site]") || host.parentElement?.closest("scanlab-exercise")) return nothing;
  Part.define("scanlab-part-embed", EmbedButton);
  const describe = () => ({ ...subjectOf(host, attributes()), ...more?.() });
  return html`<scanlab-part-embed .host=${host} .describe=${describe}></scanlab-part-embed>`;
}
