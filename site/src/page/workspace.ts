// Saves a page's state to a file, and opens one. A workspace is a link in another form, and is checked as one.

import { t } from "../i18n.ts";
import { saveFile } from "../kit/dom.ts";
import { openedAsWorkspace, openWorkspacesWith, type Workspace } from "../kit/workspace.ts";
import { toFragment, VERSION } from "./fragment.ts";
import { dismiss, notice } from "./notice.ts";
import { sharedState } from "./page-state.ts";

const { page = "", home = "" } = document.body.dataset;

function open(workspace: Workspace) {
  dismiss("workspace");
  location.assign((workspace.page === page ? "" : home + workspace.page) + (toFragment(workspace.state) || "#"));
}

export function offerWorkspaces() {
  openWorkspacesWith(open);
  const bar = document.querySelector(".workspace");
  if (!bar) return;
  bar.querySelector("#copy-link")?.addEventListener("click", async ({ target }) => {
    const address = location.href.replace(/#.*/, "") + toFragment(sharedState());
    try {
      await navigator.clipboard.writeText(address);
      (target as HTMLElement).dataset.done = "";
      setTimeout(() => delete (target as HTMLElement).dataset.done, 2000);
    } catch {
      notice("workspace", address);
    }
  });
  bar.querySelector("#save-workspace")?.addEventListener("click", () => {
    const workspace: Workspace = { scanlab: VERSION, page, state: sharedState() };
    saveFile("workspace.scanlab.json", new Blob([`${JSON.stringify(workspace, null, 2)}\n`]));
  });
  const chooser = bar.querySelector("input") as HTMLInputElement;
  bar.querySelector("#open-workspace")?.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    chooser.value = "";
    try {
      if (!file || (await openedAsWorkspace([file], document.body))) return;
      notice("workspace", t("{name} is not a Scanlab workspace.", { name: file.name }));
    } catch (fault) {
      notice("workspace", (fault as Error).message);
    }
  });
}
