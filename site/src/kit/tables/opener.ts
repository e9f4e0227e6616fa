import { filesOf, isUrl, type NamedBlob, ScanlabError } from "../../engine/index.ts";
import { fileInput, freeName, setFiles } from "../../engine/inputs.ts";
import { t } from "../../i18n.ts";
import type { Controls, Remedy, TableSource } from "../controls/control.ts";
import { sentence } from "../format.ts";
import type { Run } from "../runner.ts";
import type { Settings } from "../settings.ts";
import { openedAsWorkspace } from "../workspace.ts";
import { isOwn, titleOf } from "./inputs.ts";

/** A table that the user has asked for, in the picker named `control`. */
export interface Candidate {
  control: string;
  input: string;
  files?: NamedBlob[];
  read?: string;
}

interface Owner {
  task(work: (run: Run) => Promise<void>): Promise<void>;
  /** The read options that were last used with a table. */
  readOptions(input: string): string;
  /** Makes a table the widget's. `tried` says that it was opened just now, for the first time. */
  adopt(candidate: Candidate, tried: boolean): void;
}

/** Offers each of the read options that an error lists, added to those in use. */
export function readRemedies(fault: ScanlabError, inUse: string, use: (read: string) => void): Remedy[] {
  return (fault.choices ?? []).map((text) => ({
    label: t("Use {text}", { text }),
    apply: () => use(`${inUse} ${text}`.trim()),
  }));
}

/** Tries a file or URL before the widget takes it, so that a bad one replaces nothing. */
export class Opener {
  #settings: Settings<Controls>;
  #owner: Owner;
  /** The files and URLs that each picker has opened. */
  #opened = new Map<string, string[]>();
  #trial = new AbortController();

  constructor(settings: Settings<Controls>, owner: Owner) {
    this.#settings = settings;
    this.#owner = owner;
  }

  openedBy(control: string): string[] {
    return this.#opened.get(control) ?? [];
  }

  /** The table that is asked for last wins. */
  async open(control: string, source: TableSource) {
    const trial = this.restart();
    if (typeof source === "string" && (!isOwn(source) || this.openedBy(control).includes(source))) {
      return this.#owner.adopt({ control, input: source }, false);
    }
    await this.#owner.task(async (run) => {
      if (typeof source === "string") return this.#try(run, { control, input: source }, trial);
      if (await openedAsWorkspace(source, this.#settings.host)) return;
      const { name, files } = fileInput(source);
      return this.#try(run, { control, input: this.#nameFor(control, name), files }, trial);
    });
  }

  /** Gives up the trial that is under way, and returns the signal of the next. */
  restart(): AbortSignal {
    this.#trial.abort();
    this.#trial = new AbortController();
    return this.#trial.signal;
  }

  /** A file takes the place of its earlier version, and of one that a link asks for. Another picker's file keeps its name. */
  #nameFor(control: string, wanted: string): string {
    const present = this.#settings.text(control);
    if (present?.replace(/ \(\d+\)$/, "") === wanted && !filesOf(present)) return present;
    return freeName(wanted, (name) => name === present || this.openedBy(control).includes(name));
  }

  async #try(run: Run, candidate: Candidate, superseded: AbortSignal) {
    const { control, input, files } = candidate;
    const read = candidate.read ?? (control === "input" ? this.#owner.readOptions(input) : "");
    try {
      await run.call("open", { input, read }, { files, dropped: superseded });
    } catch (fault) {
      if (superseded.aborted) return;
      throw fault instanceof ScanlabError ? this.refusal({ ...candidate, read }, fault) : fault;
    }
    this.#owner.adopt(candidate, true);
  }

  /** Gives a table's files their name, and lists it in its picker beside the present one. The result undoes both. */
  register({ control, input, files }: Candidate): () => void {
    const filesBefore = filesOf(input);
    const listBefore = this.openedBy(control);
    if (files) setFiles(input, files);
    const present = this.#settings.text(control) ?? "";
    const usable = [present, input].filter((name) => isUrl(name) || filesOf(name));
    this.#opened.set(control, [...new Set([...listBefore, ...usable])]);
    return () => {
      setFiles(input, filesBefore);
      this.#opened.set(control, listBefore);
    };
  }

  /** Says why a table was not opened, with the ways to open it after all. */
  refusal(candidate: Candidate, fault: ScanlabError): ScanlabError {
    const facts = { name: titleOf(candidate.input), reason: sentence(fault.message) };
    const message = t("“{name}” was not opened. {reason}", facts);
    const refusal = new ScanlabError({ message, field: candidate.control });
    return Object.assign(refusal, { remedies: this.#remedies(candidate, fault) });
  }

  #remedies(candidate: Candidate, fault: ScanlabError): Remedy[] {
    if (candidate.control !== "input" || !this.#settings.isFree("read")) return [];
    const retry = (read: string) => this.#owner.task((run) => this.#try(run, { ...candidate, read }, this.restart()));
    const remedies = readRemedies(fault, candidate.read ?? "", retry);
    if (this.#settings.controls.read?.render) {
      remedies.push({
        label: t("Open it anyway, to set read options"),
        apply: () => this.#owner.adopt(candidate, false),
      });
    }
    return remedies;
  }
}
