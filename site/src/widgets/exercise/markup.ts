// Finds an exercise's widget, and the mistakes in the markup around it.

import { t } from "../../i18n.ts";
import { attributeOf, COMMON, namesIn, plainWidgets } from "../../kit/element.ts";
import { nearMiss } from "../../near-miss.ts";
import type { Shell } from "../../shell.ts";
import { controls, isBudget, type Rules } from "./controls.ts";
import type { Inner } from "./inner.ts";
import { mistake } from "./mistake.ts";

const SLOTS = ["question", "hint", "explanation"];

const OWN = Object.keys(controls).map(attributeOf);

/** Throws where there is not exactly one widget. */
export function findWidget(host: HTMLElement): Shell {
  // An element with nothing written in it shows what an exercise is.
  if (host.childElementCount === 0 && !OWN.some((name) => host.hasAttribute(name))) {
    host.append(document.createElement("scanlab-query"));
  }
  const tags = plainWidgets().map((name) => `scanlab-${name}`);
  const inside = [...host.querySelectorAll(":not([slot], [slot] *)")];
  const widgets = inside.filter(({ localName }) => tags.includes(localName));
  const unknown = inside.find(({ localName }) => /-|scanlab/.test(localName) || WIDGETS.includes(localName));
  if (widgets.length === 1) return widgets[0] as Shell;
  if (widgets.length > 1)
    throw new Error(t("an exercise holds one widget, and this one holds {n}", { n: widgets.length }));
  if (!unknown) throw new Error(t("this exercise holds no widget; put one inside it, with no blank line before it"));
  const tag = unknown.localName;
  throw new Error(
    t("an exercise can't hold <{tag}>; use {tags}", { tag, tags: nearMiss(tag, tags) ?? tags.join(", ") }),
  );
}

/** Hosts add attributes of their own, so only those that are nearly ours count as mistakes. */
function misspelt(element: HTMLElement, known: string[]): Error[] {
  return [...element.attributes].flatMap(({ name, value }) => {
    const meant = name in element || name === "state" || name === "class" ? undefined : nearMiss(name, known);
    return meant ? [mistake(name, value, t("there is no such attribute; write {name}", { name: meant }))] : [];
  });
}

function misplaced(host: HTMLElement, rules: Rules): Error[] {
  const found: Error[] = [];
  const refuse = (names: string[], cause: string) => {
    for (const name of names)
      if (host.hasAttribute(name)) found.push(mistake(name, host.getAttribute(name) ?? "", cause));
  };
  if (isBudget(rules)) refuse(["tolerance", "options"], t("this is for a prediction, and does nothing in a budget"));
  else refuse(["keep", "least", "greatest"], t("this is for a budget; add at-most or at-least"));
  refuse(["lock", "hide"], t("put this on the widget inside the exercise"));
  const empty = ["at-most", "at-least", "keep", "least", "greatest"].filter((name) => host.getAttribute(name) === "");
  refuse(empty, t("this needs a value"));
  return found;
}

function badLocks(inner: Inner, rules: Rules): Error[] {
  const lock = inner.authored.get("lock");
  if (lock === undefined) return [];
  const names = namesIn(lock);
  const causes = names.filter((name) => !inner.controls.has(name)).map((name) => inner.noSuchControl(name));
  const needed = rules.least || rules.greatest ? [rules.least || rules.greatest] : [...inner.controls.keys()];
  if (isBudget(rules) && (lock === "" || needed.every((name) => names.includes(name)))) {
    causes.push(t("this locks what the student must change to meet the budget"));
  }
  return causes.map((cause) => mistake("lock", lock, cause));
}

function badSlots(host: HTMLElement, widget: Element): Error[] {
  return [...host.querySelectorAll("[slot]")].flatMap((part) => {
    const refuse = (cause: string) => [mistake("slot", part.slot, cause)];
    if (widget.contains(part))
      return refuse(t("this is inside the widget; close that with </{tag}>", { tag: widget.localName }));
    return SLOTS.includes(part.slot) ? [] : refuse(t("the slots are question, hint and explanation"));
  });
}

/** The mistakes that an author must hear of, though answers can still be marked. */
export function markupMistakes(host: HTMLElement, inner: Inner, rules: Rules): Error[] {
  return [
    ...misspelt(host, OWN),
    ...misspelt(inner.element, [...inner.controls.keys(), ...COMMON]),
    ...misplaced(host, rules),
    ...badLocks(inner, rules),
    ...badSlots(host, inner.element),
  ];
}
