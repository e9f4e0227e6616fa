// Prints the reference of elements in Markdown, from the controls that the widgets declare. The site's builder runs it.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { widgetNames } from "./widgets.js";

const source = fileURLToPath(new URL("../src/", import.meta.url));
const names = widgetNames();

const exports = names.map((name) => `export { default as "${name}" } from "./widgets/${name}/index.ts";`);
const { outputFiles } = await build({
  stdin: { contents: `export { attributeOf } from "./kit/element.ts";${exports.join("")}`, resolveDir: source },
  bundle: true,
  write: false,
  format: "esm",
  platform: "node",
  loader: { ".css": "empty" },
  logLevel: "error",
});
const widgets = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);

/** @param {string} text */
const cell = (text) => text.replaceAll("|", "\\|").replace(/\s+/g, " ");

/** @param {[string, import("../src/kit/controls/control.ts").Control<unknown>]} entry */
function row([name, control]) {
  const fallback = control.format(control.value);
  const meaning = control.hint ? `${control.label}. ${control.hint}` : control.label;
  return `| ${[`\`${widgets.attributeOf(name)}\``, meaning, control.takes, fallback && `\`${fallback}\``].map(cell).join(" | ")} |`;
}

for (const name of names) {
  const text = readFileSync(`${source}widgets/${name}/index.ts`, "utf8");
  const comment = /\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\s*export default class/.exec(text)?.[1];
  if (!comment) throw new Error(`the class of the widget ${name} needs a comment, for the reference`);
  console.log(
    `## scanlab-${name}\n\n${cell(comment.replace(/^\s*\*/gm, "")).trim()} [Open it](../embed.html?widget=${name}).\n`,
  );
  const rows = Object.entries(widgets[name].controls).map(row);
  console.log(["| Attribute | Meaning | Takes | Default |", "|---|---|---|---|", ...rows, ""].join("\n"));
}
