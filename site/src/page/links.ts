// Keeps the state of a page's widgets in its URL, so that links, reload and Back restore it.

import { t } from "../i18n.ts";
import { trust, withConsent } from "./consent.ts";
import { fromFragment, type State, toFragment } from "./fragment.ts";
import { dismiss, notice } from "./notice.ts";
import { applyState, currentState, inputsOf, locate, widgets } from "./page-state.ts";
import { reveal } from "./reveal.ts";

/** Changes closer together than this, in ms, make one step of the history, as when a slider moves. */
const ONE_STEP = 800;

/** Marks each entry of the history, so that following a link can be told from Back and reload. */
const VISITED = "scanlab";

/** The state that the URL holds, with when it was written and which attributes changed then. */
let last = { at: 0, paths: "", state: {} as State };
/** That state as a fragment. It may still wait for the user's consent. */
let heldFragment = "";
let timer: ReturnType<typeof setTimeout> | undefined;

function apply(state: State) {
  last = { at: 0, paths: "", state };
  applyState(state);
}

function leadsToPlace(fragment: string): boolean {
  return (
    !fragment.startsWith("#v=") &&
    Boolean(document.querySelector(":target") ?? document.getElementById(fragment.slice(1)))
  );
}

/** Brings the first widget that a state sets into view. */
async function revealState(state: State) {
  const element = locate(Object.keys(state)[0] ?? "")?.element;
  if (!element) return;
  // Until it is defined, an element takes no room.
  await customElements.whenDefined(element.localName);
  reveal(element);
}

async function restore() {
  const followed = history.state !== VISITED;
  const toPlace = leadsToPlace(location.hash);
  if (toPlace && followed) {
    // The browser has scrolled to the place, so the state can have the fragment back.
    history.replaceState(VISITED, "", heldFragment || location.href);
    return;
  }
  history.replaceState(VISITED, "");
  const fragment = toPlace ? "" : location.hash;
  const address = location.href;
  heldFragment = fragment;
  const state = fromFragment(fragment);
  const inputs = state && (await inputsOf(state));
  if (address !== location.href) return;
  dismiss("link");
  if (!state || !inputs) {
    heldFragment = "";
    notice(
      "link",
      t("This link is damaged, or was made by another version of Scanlab. The page shows its default view."),
    );
    apply({});
    return;
  }
  const trusted = withConsent(inputs, () => apply(state));
  if (!trusted) apply({});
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
  heldFragment = fragment;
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
