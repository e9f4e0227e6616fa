import { html, nothing } from "lit";
import { fetchedWhole, isUrl, resolveInput } from "../../engine/index.ts";
import { t } from "../../i18n.ts";
import { titleOf } from "../tables/inputs.ts";
import { menu, type Option } from "./choice.ts";
import { type Common, type Control, define, type Field, labelled, plainText } from "./control.ts";
import { typed } from "./typed.ts";

interface InputOptions extends Common<string> {
  /** The samples on offer. */
  samples?: Option[];
}

export const standardSamples = () => [
  { value: "sample:sales", label: t("Sample: sales") },
  { value: "sample:meters", label: t("Sample: meter readings") },
  { value: "sample:orders/2026-09-07..2026-09-13", label: t("Sample: a week of café orders") },
  { value: "sample:orders", label: t("Sample: all café orders") },
];

/** Takes a file or folder. */
function chooser(field: Field<string>, label: string, folder: boolean) {
  const choose = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.length) field.tables.open([...input.files]);
    input.value = "";
  };
  return html`<label class="button">${label}<input type="file" class="unseen" multiple
    ?webkitdirectory=${folder} @change=${choose}></label>`;
}

function draw(field: Field<string>, options: InputOptions) {
  const { value } = field;
  const samples = options.samples ?? standardSamples();
  const own = [...new Set([...field.tables.opened, value])]
    .filter((name) => name !== "" && !name.startsWith("sample:"))
    .map((name) => ({ value: name, label: titleOf(name) }));
  const fetchUrl = (text: string) => text.trim() && field.tables.open(text.trim());
  const sources = html`${chooser(field, t("Open a file"), false)} ${chooser(field, t("Open a folder"), true)}
    <details class="address"><summary class="button">${t("URL")}</summary></details>
    <input type="url" aria-label=${t("Address of a file")} placeholder="https://…"
      ${typed(isUrl(value) ? value : "", fetchUrl, { pause: false, keep: true })}>`;
  const hint = fetchedWhole.has(resolveInput(value))
    ? t("This server ignores range requests, so the whole file was downloaded.")
    : options.hint;
  const tables = menu({ ...field, set: field.tables.open }, [...own, ...samples]);
  const row = html`<div class="row picker">${tables}${field.locked ? nothing : sources}</div>`;
  return labelled(field, { ...options, hint }, row);
}

/** A sample, a file, a folder or a URL. Name the control `input`, so that CSV inside the element is its default. */
export function inputPicker(options: Partial<InputOptions> = {}): Control<string, InputOptions> {
  const declared = { label: t("Table"), value: "sample:sales", wide: true, ...options };
  return { ...define(declared, plainText("a sample's name or a URL"), draw), fetches: true };
}
