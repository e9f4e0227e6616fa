import { t } from "../../i18n.ts";

/** An author's mistake. Its message starts with the attribute as it was written. */
export function mistake(attribute: string, text: string, cause: string): Error {
  return new Error(t("In {markup}: {cause}", { markup: `${attribute}="${text}"`, cause }));
}
