// Scans in parallel. The core divides the work and merges the results; this only carries them between workers.

import type { DivideRequest, Division, QueryResult } from "./api.gen.ts";
import { lendFiles } from "./inputs.ts";
import { type CallOptions, engine } from "./pool.ts";
import type { NamedBlob } from "./protocol.ts";
import { Thread } from "./thread.ts";
import { isSame, type Version } from "./version.ts";

const IDLE = 60_000;

/** A layout's files, copied out of the worker that built them. A Blob goes to any number of workers without another copy. */
interface Exported {
  layout: string;
  name: string;
  files: NamedBlob[];
  /** The version of the URL that they were built from. */
  version?: Version;
}

/** Workers that read shares. They are apart from the pool's, and are kept for a while with the files that they have loaded. */
class Crew {
  #threads: Thread[] = [];
  #exported?: Exported;
  #exports = 0;
  #turn: Promise<unknown> = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;

  /** Runs a query on up to `workers` workers. Aborting `options.signal` ends every one of them. */
  async query(request: DivideRequest, options: CallOptions = {}): Promise<QueryResult> {
    let exported = this.#exported;
    const files: NamedBlob[] = [];
    const onFile = (file: NamedBlob) => files.push(file);
    let version: Version | undefined;
    const onVersion = (read: Version) => {
      version = read;
    };
    const divide = (held?: string) => engine.call("divide", { ...request, held }, { ...options, onFile, onVersion });
    let division = await divide(exported?.layout);
    const reused = division.layout !== "" && files.length === 0;
    if (reused && version && !(exported?.version && isSame(exported.version, version))) division = await divide();
    if (division.result) return division.result;
    if (files.length > 0) {
      exported = { layout: division.layout, name: `file:layout/${++this.#exports}`, files, version };
      this.#exported = exported;
    }
    const scan = async () => {
      const own = division.layout ? exported : undefined;
      const giveBack = own && lendFiles(own.name, own.files);
      return this.#scan(division, own?.name ?? request.input, { ...options, version }).finally(giveBack);
    };
    const result = this.#turn.then(scan, scan);
    this.#turn = result;
    return result;
  }

  async #scan({ work, shares, survey, millis }: Division, input: string, { signal, onProgress, version }: CallOptions) {
    signal?.throwIfAborted();
    clearTimeout(this.#timer);
    this.#threads = this.#threads.filter((thread) => !thread.ended);
    while (this.#threads.length < shares.length) this.#threads.push(new Thread());
    const threads = [...this.#threads] as [Thread, ...Thread[]];
    const stop = () => this.#dismiss(signal?.reason);
    signal?.addEventListener("abort", stop);
    try {
      const start = performance.now();
      const read = async (share: string, i: number) => {
        // Shares are about equal, so the first one's progress stands for all.
        const listeners = i === 0 ? { onProgress, version } : { version };
        return (await (threads[i] as Thread).call("share", { input, work, share }, listeners)).partial;
      };
      const result = await threads[0].call("merge", { work, survey, partials: await Promise.all(shares.map(read)) });
      result.scan.millis = Number((millis + performance.now() - start).toFixed(3));
      return result;
    } catch (fault) {
      this.#dismiss();
      throw signal?.aborted ? signal.reason : fault;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#timer = setTimeout(() => {
        this.#dismiss();
        this.#exported = undefined;
      }, IDLE);
    }
  }

  #dismiss(reason?: Error) {
    for (const thread of this.#threads.splice(0)) thread.end(reason);
  }
}

export const crew = new Crew();
