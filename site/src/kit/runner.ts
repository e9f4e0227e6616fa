import { type CallOptions, engine, type Operation, type Progress, type Request, type Result } from "../engine/index.ts";

/** One computation's way to the core. Its calls report progress to the widget, and stop on Cancel. */
export interface Run {
  call<O extends Operation>(operation: O, request: Request<O>, options?: CallOptions): Promise<Result<O>>;
  /** Aborted once the result is no longer wanted. */
  signal: AbortSignal;
  progress(progress: Progress): void;
  /** What `call` passes to the pool, for work that goes to the core by another way. */
  options: CallOptions;
}

/** How long, in ms, a newer state waits for the computation under way, so that a moving slider still redraws. */
const ABORT_DELAY = 300;

/** How long, in ms, an earlier result may stand unmarked while the next is computed. */
const OVERDUE_DELAY = 400;

/** Runs a widget's work. Of the states that arrive while it is busy, only the latest is computed. */
export class Runner {
  progress?: Progress;
  /** Whether the wait for a result is long enough to notice. */
  overdue = false;
  #timer?: ReturnType<typeof setTimeout>;
  #cancel = new AbortController();
  #current?: AbortController;
  #next?: (run: Run) => Promise<void>;
  #tasks = 0;
  /** Whether this is the first computation, whose calls the pool may keep waiting for a busy worker. */
  #first = true;
  #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get busy(): boolean {
    return this.computing || this.#tasks > 0;
  }

  get computing(): boolean {
    return this.#current !== undefined;
  }

  /** Whether a newer state is waiting. */
  get stale(): boolean {
    return this.#next !== undefined;
  }

  latest(work: (run: Run) => Promise<void>) {
    const current = this.#current;
    this.#next = work;
    if (current) setTimeout(() => current.abort(), ABORT_DELAY);
    else void this.#drain();
  }

  /** Runs work beside the computation, such as a download. */
  async aside(work: (run: Run) => Promise<void>) {
    this.#tasks++;
    this.#changed();
    await work(this.#run(this.#cancel.signal));
    this.#tasks--;
    this.progress = undefined;
    this.#changed();
  }

  /** Gives up the result, but lets the worker finish, since other widgets share its caches. */
  drop() {
    this.#next = undefined;
    this.#current?.abort();
  }

  cancel() {
    this.drop();
    this.#cancel.abort();
    this.#cancel = new AbortController();
  }

  async #drain() {
    for (let work = this.#next; work; work = this.#next) {
      this.#next = undefined;
      this.#current = new AbortController();
      this.#timer ??= setTimeout(() => {
        this.overdue = true;
        this.#changed();
      }, OVERDUE_DELAY);
      await work(this.#run(this.#current.signal));
      if (!this.#current.signal.aborted || !this.stale) this.#stopWaiting();
      this.#first = false;
    }
    this.#current = undefined;
    this.progress = undefined;
    this.#changed();
  }

  #stopWaiting() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.overdue = false;
  }

  #run(dropped: AbortSignal): Run {
    const onProgress = (progress: Progress) => {
      this.progress = this.busy ? progress : undefined;
      this.#changed();
    };
    const shared = { dropped, signal: this.#cancel.signal, patient: this.#first, onProgress };
    return {
      call: (operation, request, options) => engine.call(operation, request, { ...shared, ...options }),
      signal: dropped,
      progress: onProgress,
      options: shared,
    };
  }
}
