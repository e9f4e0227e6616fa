// The one script that a page includes. It defines empty shells; all else loads when it is needed.

import type * as Api from "./api.ts";
import { fitFrames } from "./frames.ts";
import { defineElements } from "./shell.ts";

defineElements();
fitFrames();

let loaded: typeof Api | undefined;

/** Importing a module again takes as long as a small query. */
async function api() {
  loaded ??= await import("./api.ts");
  return loaded;
}

export const call: typeof Api.call = async (...args) => (await api()).call(...args);
export const query: Api.Bound<"query"> = (request, options) => call("query", request, options);
export const compare: Api.Bound<"compare"> = (request, options) => call("compare", request, options);
export const advise: Api.Bound<"advise"> = (request, options) => call("advise", request, options);
export const inspect: Api.Bound<"inspect"> = (request, options) => call("inspect", request, options);
export const write: typeof Api.write = async (...args) => (await api()).write(...args);
