// Keeps the state of a page's widgets in its URL, so that links, reload and Back restore it.

import { t } from "../i18n.ts";
import { attributeOf } from "../kit/settings.ts";
import { widgetClass } from "../mount.ts";
import { trust, withConsent } from "./consent.ts";
import { fromFragment, type State, toFragment } from "./fragment.ts";
import { dismiss, notice } from "./notice.ts";
import { reveal } from "./reveal.ts";

/** Changes closer together than this, in ms, make one step of the history, as when a slider moves. */
const ONE_STEP = 800;

const VISITED = "scanlab";

/** The attributes that an element sets on itself, which are no part of its state. */
const REPORTED = ["state", "variant"];

const attributesOf = (element: Element) =>
  new Map(
    [...element.attributes].filter(({ name }) => !REPORTED.includes(name)).map(({ name, value }) => [name, value]),
  );

/** The page's widgets, as "height", "height-2" and so on, with the attributes of the page's source. */
export const widgets = new Map<string, { element: Element; authored: Map<string, string> }>();

for (const name of WIDGETS) {
  for (const [i, element] of document.querySelectorAll(`scanlab-${name}:not(scanlab-exercise *)`).entries()) {
    widgets.set(i === 0 ? name : `${name}-${i + 1}`, { element, authored: attributesOf(element) });
  }
}

export function currentState(): State {
  const state: State = {};
  for (const [key, { element, authored }] of widgets) {
    for (const name of new Set([...attributesOf(element).keys(), ...authored.keys()])) {
      const value = element.getAttribute(name);
      if (value !== (authored.get(name) ?? null)) state[`${key}.${name}`] = value;
    }
  }
  return state;
}

/** The state for another reader, who must get each exercise's variant, even one that was drawn at random. */
export function sharedState(): State {
  const state = currentState();
  for (const [key, { element }] of widgets) {
    const variant = element.getAttribute("variant");
    if (variant !== null && !element.getAttribute("seed")) state[`${key}.seed`] = variant;
  }
  return state;
}

/** The state that the URL holds, with when it was written and which attributes changed then. */
let last = { at: 0, paths: "", state: {} as State };
/** That state as a fragment. It may still wait for the user's consent. */
let held = "";
let timer: ReturnType<typeof setTimeout> | undefined;

function apply(state: State) {
  last = { at: 0, paths: "", state };
  for (const path of Object.keys({ ...currentState(), ...state })) {
    const [key = "", name = ""] = path.split(".");
    const widget = widgets.get(key);
    const value = path in state ? state[path] : widget?.authored.get(name);
    if (typeof value === "string") widget?.element.setAttribute(name, value);
    else widget?.element.removeAttribute(name);
  }
}

/** Checks that a state sets only controls, and returns the inputs that it names. */
async function inputsOf(state: State): Promise<string[] | undefined> {
  const inputs = [];
  for (const [path, value] of Object.entries(state)) {
    const [key = "", name] = path.split(".");
    const element = widgets.get(key)?.element;
    const controls = Object.entries(element ? (await widgetClass(element)).controls : {});
    const control = controls.find(([declared]) => attributeOf(declared) === name)?.[1];
    if (!control || (element?.localName === "scanlab-exercise" && name !== "seed")) return undefined;
    if (value && control.fetches) inputs.push(value);
  }
  return inputs;
}

function leadsToPlace(fragment: string): boolean {
  return (
    !fragment.startsWith("#v=") &&
    Boolean(document.querySelector(":target") ?? document.getElementById(fragment.slice(1)))
  );
}

/** Brings the first widget that a state sets into view. */
async function revealState(state: State) {
  const [key = ""] = Object.keys(state)[0]?.split(".") ?? [];
  const element = widgets.get(key)?.element;
  if (!element) return;
  // Until it is defined, an element takes no room.
  await customElements.whenDefined(element.localName);
  reveal(element);
}

async function restore() {
  // Each entry of the history is marked, so that following a link can be told from Back and reload.
  const followed = history.state !== VISITED;
  const toPlace = leadsToPlace(location.hash);
  // The browser has scrolled to the place, so the state can have the fragment back.
  history.replaceState(VISITED, "", (toPlace && followed && held) || location.href);
  if (toPlace && followed) return;
  const fragment = toPlace ? "" : location.hash;
  const address = location.href;
  held = fragment;
  const state = fromFragment(fragment);
  const inputs = state && (await inputsOf(state));
  if (address !== location.href) return;
  dismiss("link");
  if (!state || !inputs) {
    held = "";
    notice(
      "link",
      t("This link is damaged, or was made by another version of Scanlab. The page shows its default view."),
    );
  }
  if (!state || !inputs || !withConsent(inputs, () => apply(state))) apply({});
  else if (followed) void revealState(state);
}

function record({ target, detail }: CustomEvent<{ amends?: boolean }>) {
  trust((target as Element).getAttribute("input") ?? "");
  const state = currentState();
  const fragment = toFragment(state);
  if (fragment === location.hash && !timer) return;
  const paths = String(Object.keys({ ...last.state, ...state }).filter((path) => state[path] !== last.state[path]));
  const continues = detail?.amends || (performance.now() - last.at < ONE_STEP && paths === last.paths);
  const address = location.pathname + location.search + fragment;
  last = { at: performance.now(), paths, state };
  held = fragment;
  dismiss("link");
  clearTimeout(timer);
  timer = undefined;
  // Browsers limit how often the history may change.
  if (continues) timer = setTimeout(() => history.replaceState(VISITED, "", address), 100);
  else history.pushState(VISITED, "", address);
}

export async function keepLinks() {
  if (widgets.size === 0) return;
  document.addEventListener("scanlab-change", (event) => record(event as CustomEvent));
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    void restore();
  });
  await restore();
}
