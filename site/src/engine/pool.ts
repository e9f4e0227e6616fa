import { inputOf, type Listeners, type Operation, type Request, type Result, Thread } from "./thread.ts";

export interface CallOptions extends Listeners {
  /** Stops the call. That ends its worker, and what the worker had built is lost. */
  signal?: AbortSignal;
  /** Says that nobody waits for the result any more. A call that has begun goes on, since its work is cached. */
  dropped?: AbortSignal;
  /** Marks a call that no user's action waits for, such as a widget's first. It is slower to claim a new worker. */
  patient?: boolean;
}

const MAX_WORKERS = 3;
/** How long a call may hold up the others, in ms, before they get another worker. */
const LONG = 1000;
const LONG_FOR_PATIENT = 15_000;
const IDLE = 120_000;

interface Job {
  input: string;
  options: CallOptions;
  run(thread: Thread): Promise<void>;
}

interface Seat {
  thread: Thread;
  /** The inputs whose tables it may have cached. */
  inputs: Set<string>;
  job?: Job;
  since: number;
}

/** Serves every call of a page from one worker, and starts more only while that one is held up. */
class Pool {
  #queue: Job[] = [];
  #seats: Seat[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  call<O extends Operation>(operation: O, request: Request<O>, options: CallOptions = {}): Promise<Result<O>> {
    return new Promise((resolve, reject) => {
      const signals = [options.signal, options.dropped].flatMap((signal) => signal ?? []);
      // A signal may outlive the call, and its listener would keep the result alive.
      const over = () => {
        for (const signal of signals) signal.removeEventListener("abort", leave);
      };
      const job: Job = {
        input: inputOf(request),
        options,
        run: (thread) => thread.call(operation, request, options).then(resolve, reject).finally(over),
      };
      const leave = () => {
        reject(signals.find((signal) => signal.aborted)?.reason);
        if (this.#queue.includes(job)) over();
        this.#queue = this.#queue.filter((other) => other !== job);
        if (options.signal?.aborted) this.#seats.find((seat) => seat.job === job)?.thread.end();
      };
      this.#queue.push(job);
      for (const signal of signals) signal.addEventListener("abort", leave);
      if (signals.some((signal) => signal.aborted)) leave();
      this.#dispatch();
    });
  }

  #dispatch() {
    clearTimeout(this.#timer);
    for (const job of this.#queue) {
      const seat = this.#seatFor(job);
      if (seat) this.#start(job, seat);
    }
    if (this.#queue.length > 0) this.#timer = setTimeout(() => this.#dispatch(), LONG / 4);
    else if (this.#seats.length > 1) this.#timer = setTimeout(() => this.#retire(), IDLE);
  }

  #seatFor(job: Job): Seat | undefined {
    this.#seats = this.#seats.filter((seat) => !seat.thread.ended);
    const knowing = this.#seats.filter((seat) => seat.inputs.has(job.input));
    // Another worker would have to repeat the work that is under way on this input.
    const shared = job.input !== "" && knowing.some((seat) => seat.job?.input === job.input);
    const free = (shared ? knowing : [...knowing, ...this.#seats]).find((seat) => !seat.job);
    const began = Math.max(...this.#seats.map((seat) => Math.max(seat.since, seat.thread.readyAt)));
    const wait = job.options.patient || shared ? LONG_FOR_PATIENT : LONG;
    if (free || performance.now() - began < wait) return free;
    if (this.#seats.length < MAX_WORKERS) {
      const seat = { thread: new Thread(), inputs: new Set<string>(), since: 0 };
      this.#seats.push(seat);
      return seat;
    }
    this.#seats.find((seat) => seat.job?.options.dropped?.aborted)?.thread.end();
    return undefined;
  }

  #start(job: Job, seat: Seat) {
    this.#queue = this.#queue.filter((other) => other !== job);
    seat.inputs.add(job.input);
    seat.job = job;
    seat.since = performance.now();
    void job.run(seat.thread).then(() => {
      seat.job = undefined;
      this.#dispatch();
    });
  }

  /** WebAssembly memory never shrinks, so idle workers are ended, all but the last one used. */
  #retire() {
    for (const seat of this.#seats.sort((a, b) => b.since - a.since).slice(1)) {
      if (!seat.job) seat.thread.end();
    }
  }
}

export const engine = new Pool();
