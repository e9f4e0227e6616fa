// Scans in parallel. The core divides the work and merges the results; this only carries them between workers.

import type { DivideRequest, Division, QueryResult, SharedFile } from "./api.gen.ts";
import { lendFiles } from "./inputs.ts";
import { type CallOptions, engine } from "./pool.ts";
import type { NamedBlob } from "./protocol.ts";
import { Thread } from "./thread.ts";
import { isSame, type Version } from "./version.ts";

/** How long idle workers and their files are kept, in ms. */
const IDLE_LIMIT = 60_000;

/** A layout's files, copied out of the worker that built them. A Blob goes to any number of workers without another copy. */
interface Exported {
  layout: string;
  name: string;
  files: NamedBlob[];
  /** The version of the URL that they were built from. */
  version?: Version;
}

/** Workers that read shares. They are not the pool's, and are kept for a while with the files that they have loaded. */
class ParallelScanner {
  #threads: Thread[] = [];
  #exported?: Exported;
  #exportCount = 0;
  /** Scans run one at a time. This is the last one in the queue. */
  #lastScan: Promise<unknown> = Promise.resolve();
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
    const mayBeStale = version && !(exported?.version && isSame(exported.version, version));
    if (reused && mayBeStale) division = await divide();
    if (division.result) return division.result;
    if (files.length > 0) {
      this.#exportCount += 1;
      exported = { layout: division.layout, name: `file:layout/${this.#exportCount}`, files, version };
      this.#exported = exported;
    }
    const scan = async () => {
      const own = division.layout ? exported : undefined;
      const giveBack = own && lendFiles(own.name, own.files);
      return this.#scan(division, own?.name ?? request.input, { ...options, version }).finally(giveBack);
    };
    const result = this.#lastScan.then(scan, scan);
    this.#lastScan = result;
    return result;
  }

  async #scan({ work, shares, survey, millis }: Division, input: string, { signal, onProgress, version }: CallOptions) {
    signal?.throwIfAborted();
    clearTimeout(this.#timer);
    this.#threads = this.#threads.filter((thread) => !thread.ended);
    while (this.#threads.length < shares.length) this.#threads.push(new Thread());
    const threads = [...this.#threads] as [Thread, ...Thread[]];
    const stop = () => this.#endWorkers(signal?.reason);
    signal?.addEventListener("abort", stop);
    try {
      const start = performance.now();
      const read = async (share: SharedFile[], i: number) => {
        // Shares are about equal, so the first one's progress stands for all.
        const listeners = i === 0 ? { onProgress, version } : { version };
        return (await (threads[i] as Thread).call("share", { input, work, share }, listeners)).partial;
      };
      const partials = await Promise.all(shares.map(read));
      const result = await threads[0].call("merge", { work, survey, partials });
      result.scan.millis = Number((millis + performance.now() - start).toFixed(3));
      return result;
    } catch (fault) {
      this.#endWorkers();
      throw signal?.aborted ? signal.reason : fault;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#timer = setTimeout(() => {
        this.#endWorkers();
        this.#exported = undefined;
      }, IDLE_LIMIT);
    }
  }

  #endWorkers(reason?: Error) {
    for (const thread of this.#threads.splice(0)) thread.end(reason);
  }
}

export const parallel = new ParallelScanner();
