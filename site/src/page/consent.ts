// A link may name an input on another origin. Nothing is fetched from there until the user agrees.

import { isUrl, resolveInput } from "../engine/inputs.ts";
import { t } from "../i18n.ts";
import { notice } from "./notice.ts";

const agreed = new Set([location.origin]);

function originOf(input: string): string {
  const address = resolveInput(input);
  return isUrl(input) && URL.canParse(address) ? new URL(address).origin : location.origin;
}

/** Records an input that the user chose. */
export function trust(input: string) {
  agreed.add(originOf(input));
}

/** Proceeds at once if every input is trusted, and else asks first. The result says whether it proceeded at once. */
export function withConsent(inputs: string[], proceed: () => void): boolean {
  const origins = [...new Set(inputs.map(originOf))].filter((origin) => !agreed.has(origin));
  const run = () => {
    for (const input of inputs) trust(input);
    proceed();
  };
  if (origins.length === 0) {
    run();
    return true;
  }
  const text = t("This link reads a table from {origins}. That server would see your request.", {
    origins: origins.join(", "),
  });
  notice("link", text, { label: t("Fetch it"), run });
  return false;
}
