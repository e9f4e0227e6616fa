// Writes a widget or an exercise as HTML for another page: as an element, and as a frame.

import { assetUrl } from "../../assets.ts";
import { isUrl, resolveInput } from "../../engine/inputs.ts";
import type { Attributes } from "../element.ts";

/** What is to be embedded. */
export interface Subject {
  /** The element's name without "scanlab-". */
  name: string;
  attributes: Attributes;
  /** The table that stands inside a widget. */
  csv?: string;
  /** An exercise's widget. */
  inner?: Subject;
  /** An exercise's question, hint and explanation. */
  texts?: HTMLElement[];
}

export interface Look {
  chinese: boolean;
  /** Empty follows the host. */
  theme: string;
  /** Whether a script keeps the frame as tall as its content. */
  fitted: boolean;
  height: number;
}

/** The longest query string, in characters, that any server takes. A longer one goes into the fragment. */
const LONGEST_QUERY = 2000;

const NAMED: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

const entity = (mark: string) => NAMED[mark] ?? `&#${mark.charCodeAt(0)};`;

/** Line breaks are escaped too, since a blank line would end the element in Markdown. */
const inQuotes = (text: string) => text.replace(/[&"<\r\n]/g, entity);

/** Markdown reads the text between tags, so its marks must not stand there. */
const asContent = (text: string) =>
  text.replace(/[&"'<>\r\n\t*_`~$\\[\]{}]|([-.])\1+/g, (marks) => [...marks].map(entity).join(""));

function absolute(attributes: Attributes): Attributes {
  return attributes.map(([name, value]) => [
    name,
    /(^|-)input$/.test(name) && isUrl(value) ? resolveInput(value) : value,
  ]);
}

function textMarkup(text: HTMLElement): string {
  const copy = text.cloneNode(true) as HTMLElement;
  for (const link of copy.querySelectorAll("a")) link.setAttribute("href", link.href);
  return copy.outerHTML.replaceAll("\n", "&#10;");
}

function markup({ name, attributes, csv, inner, texts = [] }: Subject): string {
  const tag = `scanlab-${name}`;
  const opening = [tag, ...absolute(attributes).map(([key, value]) => `${key}="${inQuotes(value)}"`)].join(" ");
  if (inner) return [`<${opening}>`, ...texts.map(textMarkup), markup(inner), `</${tag}>`].join("\n");
  return `<${opening}>${csv ? `<pre data-csv>${asContent(csv)}</pre>` : ""}</${tag}>`;
}

export function elementSnippet(subject: Subject, { chinese, theme }: Look): string {
  const attributes = [...subject.attributes];
  if (chinese) attributes.push(["lang", "zh"]);
  if (theme) attributes.push(["theme", theme]);
  // A blank line lets Markdown see an element of several lines as one block.
  const gap = subject.inner ? "\n\n" : "\n";
  return `<script type="module" src="${assetUrl("../scanlab.js")}"></script>${gap}${markup({ ...subject, attributes })}`;
}

function frameFields({ attributes, inner, texts = [] }: Subject): Attributes {
  if (!inner) return absolute(attributes);
  return [
    ...attributes,
    ["inner", inner.name],
    ...absolute(inner.attributes).map(([name, value]): Attributes[number] => [`inner.${name}`, value]),
    ...texts.map((text): Attributes[number] => [text.slot, text.textContent.trim()]),
  ];
}

function frameAddress(subject: Subject, { chinese, theme }: Look): URL {
  const query = new URLSearchParams({ widget: subject.name });
  const fragment = new URLSearchParams();
  const fields = frameFields(subject);
  const place = String(new URLSearchParams(fields)).length > LONGEST_QUERY ? fragment : query;
  for (const [name, value] of fields) place.append(name, value);
  if (theme) query.set("theme", theme);
  // A browser never sends the fragment, so the rows stay out of the server's log.
  const { csv } = subject.inner ?? subject;
  if (csv) fragment.set("csv", csv);
  const address = assetUrl(chinese ? "../zh/embed.html" : "../embed.html");
  address.search = String(query);
  address.hash = String(fragment);
  return address;
}

export function frameSnippet(subject: Subject, look: Look): string {
  const address = inQuotes(frameAddress(subject, look).href);
  const frame = `<iframe src="${address}" title="Scanlab" width="100%" height="${look.height}" loading="lazy"></iframe>`;
  return look.fitted ? `${frame}\n<script src="${assetUrl("../fit-frames.js")}" async></script>` : frame;
}
