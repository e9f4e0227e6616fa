import { inputOf, type Listeners, type Operation, type Request, type Result, Thread } from "./thread.ts";

export interface CallOptions extends Listeners {
  /** Stops the call. That ends its worker, and what the worker had built is lost. */
  signal?: AbortSignal;
  /** Says that nobody waits for the result any more. A call that has begun goes on, since its work is cached. */
  dropped?: AbortSignal;
  /** Marks a call that no user's action waits for, such as a widget's first. It waits longer before it gets a new worker. */
  patient?: boolean;
}

const MAX_WORKERS = 3;
/** How long a call may hold up the others, in ms, before they get another worker. */
const WAIT_LIMIT = 1000;
const PATIENT_WAIT_LIMIT = 15_000;
/** How long the extra workers are kept with nothing to do, in ms. */
const IDLE_LIMIT = 120_000;

interface Job {
  input: string;
  options: CallOptions;
  run(thread: Thread): Promise<void>;
}

interface PoolWorker {
  thread: Thread;
  /** The inputs whose tables it may have cached. */
  inputs: Set<string>;
  job?: Job;
  /** When its last job began. */
  startedAt: number;
}

/** Serves every call of a page from one worker, and starts more only while that one is held up. */
class WorkerPool {
  #queue: Job[] = [];
  #workers: PoolWorker[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  call<O extends Operation>(operation: O, request: Request<O>, options: CallOptions = {}): Promise<Result<O>> {
    return new Promise((resolve, reject) => {
      const signals = [options.signal, options.dropped].flatMap((signal) => signal ?? []);
      // A signal may outlive the call, and its listener would keep the result alive.
      const stopListening = () => {
        for (const signal of signals) signal.removeEventListener("abort", cancel);
      };
      const job: Job = {
        input: inputOf(request),
        options,
        run: (thread) => thread.call(operation, request, options).then(resolve, reject).finally(stopListening),
      };
      const cancel = () => {
        reject(signals.find((signal) => signal.aborted)?.reason);
        if (this.#queue.includes(job)) stopListening();
        this.#queue = this.#queue.filter((other) => other !== job);
        if (options.signal?.aborted) this.#workers.find((worker) => worker.job === job)?.thread.end();
      };
      this.#queue.push(job);
      for (const signal of signals) signal.addEventListener("abort", cancel);
      if (signals.some((signal) => signal.aborted)) cancel();
      this.#dispatch();
    });
  }

  #dispatch() {
    clearTimeout(this.#timer);
    for (const job of this.#queue) {
      const worker = this.#workerFor(job);
      if (worker) this.#start(job, worker);
    }
    if (this.#queue.length > 0) this.#timer = setTimeout(() => this.#dispatch(), WAIT_LIMIT / 4);
    else if (this.#workers.length > 1) this.#timer = setTimeout(() => this.#endIdleWorkers(), IDLE_LIMIT);
  }

  #workerFor(job: Job): PoolWorker | undefined {
    this.#workers = this.#workers.filter((worker) => !worker.thread.ended);
    const withInput = this.#workers.filter((worker) => worker.inputs.has(job.input));
    // Another worker would have to repeat the work that is under way on this input.
    const inputIsInUse = job.input !== "" && withInput.some((worker) => worker.job?.input === job.input);
    const free = (inputIsInUse ? withInput : [...withInput, ...this.#workers]).find((worker) => !worker.job);
    const lastStart = Math.max(...this.#workers.map((worker) => Math.max(worker.startedAt, worker.thread.readyAt)));
    const wait = job.options.patient || inputIsInUse ? PATIENT_WAIT_LIMIT : WAIT_LIMIT;
    if (free || performance.now() - lastStart < wait) return free;
    if (this.#workers.length < MAX_WORKERS) {
      const worker = { thread: new Thread(), inputs: new Set<string>(), startedAt: 0 };
      this.#workers.push(worker);
      return worker;
    }
    this.#workers.find((worker) => worker.job?.options.dropped?.aborted)?.thread.end();
    return undefined;
  }

  #start(job: Job, worker: PoolWorker) {
    this.#queue = this.#queue.filter((other) => other !== job);
    worker.inputs.add(job.input);
    worker.job = job;
    worker.startedAt = performance.now();
    void job.run(worker.thread).then(() => {
      worker.job = undefined;
      this.#dispatch();
    });
  }

  /** WebAssembly memory never shrinks, so idle workers are ended, all but the last one used. */
  #endIdleWorkers() {
    for (const worker of this.#workers.sort((a, b) => b.startedAt - a.startedAt).slice(1)) {
      if (!worker.job) worker.thread.end();
    }
  }
}

export const engine = new WorkerPool();
