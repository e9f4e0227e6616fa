import { assetUrl } from "../assets.ts";
import { t } from "../i18n.ts";
import { notice } from "./notice.ts";

/** How long, in ms, the download of the whole site waits for the page's first result. */
const LONGEST_WAIT = 8000;

function say(text: string) {
  document.getElementById("offline-copy")?.replaceChildren(text);
}

/** Says how the offline copy stands. A worker becomes active only once it has stored every file. */
function report(registration: ServiceWorkerRegistration) {
  const worker = registration.installing ?? registration.waiting;
  if (registration.active) say(t("✓ The offline copy is complete: every page now works with no network."));
  else if (worker && worker.state !== "redundant") {
    say(t("Saving a copy of the site for use offline…"));
    worker.addEventListener("statechange", () => report(registration), { once: true });
  } else say(t("The offline copy could not be saved. The site still works online, and tries again on the next page."));
}

export async function keepOffline(hasWidgets: boolean) {
  // A sandboxed frame throws at the very mention of a service worker.
  if (window !== top || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let stored = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (stored)
      notice("version", t("A new version of Scanlab is ready."), { label: t("Reload"), run: () => location.reload() });
    stored = true;
  });
  if (hasWidgets && !stored) {
    await new Promise((resolve) => {
      document.addEventListener("scanlab-result", resolve);
      setTimeout(resolve, LONGEST_WAIT);
    });
  }
  // Without it the site still works, only not offline.
  const registration = await workers.register(assetUrl("../sw.js")).catch(() => undefined);
  if (!registration) return;
  report(registration);
  await registration.update().catch(() => undefined);
}
