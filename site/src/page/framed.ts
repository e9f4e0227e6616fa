// Builds the element that the address of embed.html describes. Only declared attributes are set, and text stays text.

import { t } from "../i18n.ts";
import { COMMON, plainWidgets } from "../kit/element.ts";
import { controlsOf } from "../mount.ts";
import { nearMiss } from "../near-miss.ts";
import { keepChanges } from "./frame-changes.ts";

type Fields = Map<string, string>;

interface Framed {
  element?: HTMLElement;
  /** The inputs that it may fetch. */
  inputs: string[];
  mistakes: string[];
}

const TEXTS = ["question", "hint", "explanation"];

/** The fields that are no attribute of an element. */
const OF_THE_FRAME = ["widget", "lang", "theme", "csv", "inner", ...TEXTS];

const INNER = "inner.";

function noSuchWidget(name: string, names: string[]): Framed {
  return {
    inputs: [],
    mistakes: [t("There is no widget “{name}”. There are: {names}.", { name, names: names.join(", ") })],
  };
}

/** Makes an element, and lists the attributes that it takes and those of them that name an input. */
async function create(name: string) {
  const element = Object.assign(document.createElement(`scanlab-${name}`), { lang: document.documentElement.lang });
  const controls = await controlsOf(element);
  const attributes = [...controls.keys()];
  return { element, attributes, fetching: attributes.filter((attribute) => controls.get(attribute)?.fetches) };
}

/** Platforms add fields of their own, so only those that are nearly ours count as mistakes. */
function misspelt(fields: Fields, known: string[]): string[] {
  return [...fields.keys()].flatMap((name) => {
    const meant = name.length > 2 ? nearMiss(name, [...known, ...OF_THE_FRAME]) : undefined;
    return meant ? t("The address has “{name}”; write “{meant}”.", { name, meant }) : [];
  });
}

function setUp(element: HTMLElement, attributes: string[], fields: Fields) {
  for (const [name, value] of fields) if (attributes.includes(name)) element.setAttribute(name, value);
}

function addTable(element: HTMLElement, csv: string | undefined) {
  if (csv === undefined) return;
  const table = element.appendChild(document.createElement("pre"));
  table.dataset.csv = "";
  table.textContent = csv;
}

async function framedWidget(name: string, fields: Fields): Promise<Framed> {
  const { element, attributes, fetching } = await create(name);
  const values = keepChanges(element) ?? fields;
  setUp(element, attributes, values);
  setUp(element, COMMON, fields);
  addTable(element, fields.get("csv"));
  return {
    element,
    inputs: fetching.map((input) => values.get(input) ?? ""),
    mistakes: misspelt(fields, [...attributes, ...COMMON]),
  };
}

/** The values that `vary` may give to some attributes. */
function variedValues(vary: string, attributes: string[]): string[] {
  return vary.split(";").flatMap((rule) => {
    const [name = "", ...values] = rule.split("=");
    if (!attributes.includes(name.trim())) return [];
    const options = values.join("=").split("|");
    return options.map((value) => value.trim());
  });
}

async function framedExercise(fields: Fields): Promise<Framed> {
  const name = fields.get("inner") ?? "query";
  const names = plainWidgets();
  if (!names.includes(name)) return noSuchWidget(name, names);
  const [exercise, inner] = await Promise.all([create("exercise"), create(name)]);
  const own = [...exercise.attributes, "theme"];
  const known = [...inner.attributes, "lock", "hide"];
  // The prefix is needed only where the exercise has a field of the same name.
  const bare = [...fields].filter(([field]) => !field.startsWith(INNER));
  const prefixed = [...fields]
    .filter(([field]) => field.startsWith(INNER))
    .map(([field, value]) => [field.slice(INNER.length), value] as const);
  const ofWidget = new Map([...bare.filter(([field]) => !own.includes(field) && !TEXTS.includes(field)), ...prefixed]);
  setUp(exercise.element, own, fields);
  setUp(inner.element, known, ofWidget);
  addTable(inner.element, fields.get("csv"));
  for (const slot of TEXTS.filter((text) => fields.get(text))) {
    exercise.element.append(Object.assign(document.createElement("p"), { slot, textContent: fields.get(slot) }));
  }
  exercise.element.append(inner.element);
  const unknown = prefixed.filter(([field]) => !known.includes(field));
  return {
    element: exercise.element,
    inputs: [
      ...inner.fetching.map((input) => ofWidget.get(input) ?? ""),
      ...variedValues(fields.get("vary") ?? "", inner.fetching),
    ],
    mistakes: [
      ...misspelt(new Map(bare), [...own, ...known]),
      ...unknown.map(([field]) =>
        t("The widget has no attribute “{name}”; it has {names}.", { name: field, names: known.join(", ") }),
      ),
    ],
  };
}

export async function framedElement(fields: Fields): Promise<Framed> {
  const name = fields.get("widget") ?? "compare";
  if (!WIDGETS.includes(name)) return noSuchWidget(name, WIDGETS);
  return name === "exercise" ? framedExercise(fields) : framedWidget(name, fields);
}
