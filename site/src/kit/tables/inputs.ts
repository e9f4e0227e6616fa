// An input is the name of a table: "sample:…", "file:…" or a URL.

import { filesOf, isUrl } from "../../engine/inputs.ts";

export const isFile = (input: string) => input.startsWith("file:");

/** Whether an input is the user's own table, and not a sample. */
export const isOwn = (input: string) => isFile(input) || isUrl(input);

/** An input as it is shown to the user. */
export const titleOf = (input: string) => input.replace(/^file:/, "");

/** Differs between two tables, and between two versions of one file. */
export const identityOf = (input: string): unknown => filesOf(input) ?? input;
