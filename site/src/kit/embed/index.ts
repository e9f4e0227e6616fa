import { html, nothing } from "lit";
import { type Attributes, isInExercise, isOnSite, widgetName } from "../element.ts";
import { inlineCsv } from "../inline-csv.ts";
import { Part } from "../part.ts";
import { EmbedButton } from "./dialog.ts";
import type { Subject } from "./snippets.ts";

/** A widget's element, as it is to be embedded with some attributes. */
export function subjectOf(host: HTMLElement, attributes: Attributes): Subject {
  return { name: widgetName(host), attributes, csv: inlineCsv(host) };
}

/** The button Embed. Only the site's own pages offer it, and an exercise offers it for the widget inside. */
export function embedButton(host: HTMLElement, attributes: () => Attributes, more?: () => Partial<Subject>) {
  if (!isOnSite(host) || isInExercise(host)) return nothing;
  Part.define("scanlab-part-embed", EmbedButton);
  const describe = () => ({ ...subjectOf(host, attributes()), ...more?.() });
  return html`<scanlab-part-embed .host=${host} .describe=${describe}></scanlab-part-embed>`;
}
