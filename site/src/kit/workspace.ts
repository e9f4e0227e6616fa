// Tells a workspace from a table, wherever a file is dropped or chosen. A workspace is a link in another form.

import { isUrl } from "../engine/inputs.ts";
import type { NamedBlob } from "../engine/protocol.ts";
import { t } from "../i18n.ts";
import { controlsOf } from "../mount.ts";
import { type State, VERSION } from "../page/fragment.ts";
import { widgetName, writeAttribute } from "./element.ts";

export interface Workspace {
  scanlab: number;
  page: string;
  state: State;
}

/** The largest file, in bytes, that may be a workspace. */
const LARGEST = 1_000_000;

/** The name that a saved workspace gets, also after a browser has numbered it. */
const SAVED_NAME = /\.scanlab( ?\(\d+\))?\.json$/i;

/** The pages that hold one widget with no attributes, so that their state is all of that widget's. */
const PAGE_OF: Record<string, string> = { compare: "index.html", advisor: "advisor.html" };

async function objectIn(blob: Blob): Promise<Partial<Workspace>> {
  try {
    return blob.size > LARGEST ? {} : Object(JSON.parse(await blob.text()));
  } catch {
    return {};
  }
}

/** Returns undefined for any other kind of file, and throws for a workspace that can't be read. */
async function readWorkspace(file: File | NamedBlob): Promise<Workspace | undefined> {
  const { path: name, blob } = file instanceof Blob ? { path: file.name, blob: file } : file;
  const { scanlab, page, state } = await objectIn(blob);
  const shaped = typeof scanlab === "number" && typeof page === "string" && state instanceof Object;
  if (!shaped && !SAVED_NAME.test(name)) return undefined;
  if (shaped && scanlab === VERSION && /^(\w+\/)?[\w-]+\.html$/.test(page)) {
    const plain = Object.values(state).every((value) => value === null || typeof value === "string");
    if (plain) return { scanlab, page, state };
  }
  throw new Error(t("The workspace {name} is damaged, or was saved by another version of Scanlab.", { name }));
}

/** Outside the site there is no page to go to, so a widget takes the workspace that was saved from one like it. */
async function openInWidget({ page, state }: Workspace, host: HTMLElement) {
  const widget = widgetName(host);
  const settings = [...(await controlsOf(host))].map(([attribute, { fetches }]) => {
    const value = state[`${widget}.${attribute}`] ?? null;
    return { attribute, value, remote: fetches && isUrl(value ?? "") };
  });
  // Only the site's pages can ask before they fetch an address.
  if (PAGE_OF[widget] !== page || host.hasAttribute("lock") || settings.some(({ remote }) => remote)) {
    throw new Error(t("This is a workspace of the page {page}. Drop it on a page of the Scanlab site.", { page }));
  }
  for (const { attribute, value } of settings) writeAttribute(host, attribute, value);
}

let open: (workspace: Workspace, host: HTMLElement) => void | Promise<void> = openInWidget;

/** Lets a page open the workspaces that its widgets are given. */
export function openWorkspacesWith(opener: (workspace: Workspace) => void) {
  open = opener;
}

/** Opens files that are one workspace, and says whether they were. It throws if the workspace can't open here. */
export async function openedAsWorkspace(files: (File | NamedBlob)[], host: HTMLElement): Promise<boolean> {
  const [file] = files;
  const workspace = file && files.length === 1 ? await readWorkspace(file) : undefined;
  if (workspace) await open(workspace, host);
  return workspace !== undefined;
}
