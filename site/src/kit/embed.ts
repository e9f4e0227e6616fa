import { html, nothing } from "lit";
import { assetUrl } from "../assets.ts";
import { isUrl, resolveInput } from "../engine/index.ts";
import { t } from "../i18n.ts";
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

/** Line breaks are escaped too, since a blank line would end the element in Markdown. */
const escaped = (text: string) => text.replace(/[&"<\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function snippets(host: HTMLElement, given: [string, string][]) {
  const attributes = given.map(([name, value]) => [
    name,
    name === "input" && isUrl(value) ? resolveInput(value) : value,
  ]);
  const chinese = host.closest("[lang]")?.getAttribute("lang")?.startsWith("zh");
  const tag = host.localName;
  const csv = inlineCsv(host);
  const pairs = [...attributes, ...(chinese ? [["lang", "zh"]] : [])];
  const opening = [tag, ...pairs.map(([name, value = ""]) => `${name}="${escaped(value)}"`)].join(" ");
  const frame = assetUrl(chinese ? "../zh/embed.html" : "../embed.html");
  const query = [["widget", tag.replace("scanlab-", "")], ...attributes, ...(csv ? [["csv", csv]] : [])];
  frame.search = String(new URLSearchParams(query));
  const content = csv ? `<pre data-csv>${escaped(csv)}</pre>` : "";
  return {
    element: `<script type="module" src="${assetUrl("../scanlab.js")}"></script>\n<${opening}>${content}</${tag}>`,
    frame: `<iframe src="${escaped(frame.href)}" title="Scanlab" width="100%" height="${host.offsetHeight + 40}" loading="lazy"></iframe>`,
  };
}

function copyBox(id: string, label: string, text: string) {
  const copy = async ({ target }: Event) => {
    const button = target as HTMLButtonElement;
    button.parentElement?.querySelector("textarea")?.select();
    // Where the clipboard is refused, the text at least stays selected.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    if (copied) button.dataset.done = t("Copied");
  };
  return html`<div class="control wide">
    <label for=${id}>${label}</label>
    <textarea id=${id} class="code" readonly rows="4" .value=${text}></textarea>
    <button type="button" @click=${copy} @blur=${(e: Event) => delete (e.target as HTMLElement).dataset.done}>${t("Copy")}</button>
  </div>`;
}

/** The two ways to put a widget, as it now stands, into another page. */
export function embedDialog(host: HTMLElement, attributes: [string, string][], close: () => void) {
  const { element, frame } = snippets(host, attributes);
  const local = host.getAttribute("input")?.startsWith("file:");
  return html`<dialog aria-labelledby="embed-title" @close=${close}>
    <form method="dialog" class="stack">
      <div class="row spread">
        <strong id="embed-title">${t("Embed this widget")}</strong><button>${t("Close")}</button>
      </div>
      ${local ? html`<p class="note">${t("Your file is not included. Put it on your site, and give its address as the input.")}</p>` : nothing}
      ${copyBox("embed-element", t("As an element, in a page that allows scripts"), element)}
      ${copyBox("embed-frame", t("As a frame, in a learning platform"), frame)}
      <a href=${assetUrl("../docs/embedding.html").href}>${t("How to host, lock and style widgets")}</a>
    </form>
  </dialog>`;
}
