// What the author of a page must know about the servers that an embedded widget depends on.

import { assetUrl } from "../../assets.ts";
import { isUrl, resolveInput } from "../../engine/inputs.ts";
import { t } from "../../i18n.ts";

const HEADER = "Access-Control-Allow-Origin: *";

/** Whether the site's server lets any page load its scripts. Undefined means that it could not be asked. */
export async function sendsCors(): Promise<boolean | undefined> {
  // The service worker answers only GET, so this reaches the real server.
  const response = await fetch(assetUrl("../scanlab.js"), { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  return response?.ok ? response.headers.get("Access-Control-Allow-Origin") === "*" : undefined;
}

export function hostingNotes(cors: boolean | undefined, input: string): string[] {
  const { origin, hostname } = assetUrl("..");
  const facts = { origin, header: HEADER };
  const notes = [];
  if (/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) {
    notes.push(t("{origin} is your own machine. For other readers, host the site and press Embed there.", facts));
  }
  if (!cors) {
    const need = t(
      "For an element on another site, or a sandboxed frame, {origin} must send the CORS header {header}.",
      facts,
    );
    notes.push(cors === false ? `${need} ${t("It does not send it now.")}` : need);
  }
  const address = resolveInput(input);
  if (isUrl(input) && URL.canParse(address)) {
    const server = { origin: new URL(address).origin, header: HEADER };
    notes.push(
      t("The table comes from {origin}. For a page on another site, it must send the CORS header {header}.", server),
    );
  }
  return notes;
}
