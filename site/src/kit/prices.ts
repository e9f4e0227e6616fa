import type { cost } from "../engine/api.gen.ts";
import { t } from "../i18n.ts";
import { numberBox } from "./controls/number.ts";

const price = (label: string, suffix: string, field: string) =>
  numberBox({ label, suffix, field, value: 0, min: 0, max: 1e6, step: 0.0001, advanced: true });

/** The controls for prices. Their defaults come from the core, with its result. */
export const priceControls = () => ({
  athenaPrice: price(t("Athena"), t("$ per TB"), "athenaTB"),
  bigqueryPrice: price(t("BigQuery"), t("$ per TiB"), "bigQueryTiB"),
  getPrice: price(t("S3 GET"), t("$ per 1,000"), "gets"),
  putPrice: price(t("S3 PUT or LIST"), t("$ per 1,000"), "puts"),
});

export type PriceName = keyof ReturnType<typeof priceControls>;

/** The field of the core's prices that each control sets. */
export const priceFields: Record<PriceName, keyof cost.Prices> = {
  athenaPrice: "athenaTB",
  bigqueryPrice: "bigQueryTiB",
  getPrice: "gets",
  putPrice: "puts",
};

export const priceNames = Object.keys(priceFields) as PriceName[];

/** The prices that the user has changed. The core fills in the others. */
export function givenPrices(given: (name: PriceName) => number | undefined): cost.Changes {
  return Object.fromEntries(priceNames.map((name) => [priceFields[name], given(name)]));
}

/** The control for the size of a table of which the input is a sample. */
export const tableRowsBox = () =>
  numberBox({
    label: t("Rows in the real table"),
    value: 0,
    min: 0,
    max: 2e10,
    ofInput: true,
    hint: t("If this input is a random sample of a larger table. 0 means that it is the whole."),
  });
