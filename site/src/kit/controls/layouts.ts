import { html, nothing } from "lit";
import { t } from "../../i18n.ts";
import { type Common, type Control, define, type Field, help } from "./control.ts";
import { layoutLine } from "./layout.ts";
import { formatList, parseList } from "./list.ts";
import { pointer } from "./text.ts";

interface ListOptions extends Common<string[]> {
  /** Draws what stands below a layout's line. */
  below?(line: string, at: number): unknown;
  /** Draws buttons and links beside a layout's line. */
  tools?(line: string): unknown;
  /** The table whose columns are offered. The default is the value of the widget's control `input`. */
  input?: string;
}

function entry(list: Field<string[]>, options: ListOptions, line: string, at: number) {
  const { value: lines, error, locked } = list;
  // An error without a position goes to the first line.
  const blamed = Number(error?.field?.split(".")[1] ?? 0) === at;
  const field: Field<string> = {
    ...list,
    id: `${list.id}-${at}`,
    value: line,
    error: blamed ? error : undefined,
    set: (text) => list.set(lines.with(at, text)),
  };
  const { input = "", read } = list.values as { input?: string; read?: string };
  const name = t("Layout {n}", { n: at + 1 });
  const removeLabel = t("Remove {name}", { name });
  const remove = html`<button type="button" class="plain" aria-label=${removeLabel} title=${removeLabel}
    @click=${() => list.set(lines.toSpliced(at, 1))}>✕</button>`;
  const tools = html`${options.tools?.(line)} ${locked || lines.length < 2 ? nothing : remove}`;
  return html`<div class="layout" role="group" aria-label=${name}>
    <label class="unseen" for=${field.id}>${name}</label>
    ${layoutLine(field, { input: options.input ?? input, read }, tools)}
    ${help(field, line === "input" ? t("Your own files, scanned as they are.") : undefined, pointer(field))}
    ${options.below?.(line, at)}
  </div>`;
}

function draw(field: Field<string[]>, options: ListOptions) {
  const lines = field.value;
  const fresh = ["parquet", "parquet codec=zstd", "csv", "orc", "heap", "jsonl"].find((line) => !lines.includes(line));
  const add = async ({ currentTarget }: Event) => {
    const root = (currentTarget as Element).getRootNode() as ShadowRoot;
    field.set([...lines, fresh ?? "parquet"]);
    await new Promise(requestAnimationFrame);
    const added = root.getElementById(`${field.id}-${lines.length}`);
    added?.focus();
    added?.parentElement?.querySelector<HTMLElement>("[aria-expanded=false]")?.click();
  };
  return html`${lines.map((line, at) => entry(field, options, line, at))}
    ${field.locked ? nothing : html`<div class="row"><button type="button" @click=${add}>${t("Add a layout")}</button></div>`}`;
}

/** Several layout lines, each with its settings, which the user can add to and remove. */
export function layoutList(options: Partial<ListOptions> = {}): Control<string[], ListOptions> {
  const declared: ListOptions = { label: t("Layouts"), value: [], keep: "fitting", ...options };
  const text = {
    takes: "layout lines, separated by semicolons, or a JSON array of them",
    parse: parseList,
    format: formatList,
    check(lines: string[]) {
      const at = lines.findIndex((line) => line.trim() === "");
      return at < 0 ? undefined : { message: t("type a layout here, such as parquet"), field: String(at) };
    },
  };
  return define(declared, text, draw);
}
