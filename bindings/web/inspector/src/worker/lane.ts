// A worker in which a newer job cancels an older.

import bakerUrl from 'navbake/baker.wasm?url';

import type { Files, Inputs, Job, Output, Reply, Request, Subject } from './jobs';

/** A job this young is left to finish, so that a small level keeps changing under a moving slider. */
const GRACE_MILLISECONDS = 150;
/** A job that has not stopped this long after being asked loses its worker, and the level is read again. */
const PATIENCE_MILLISECONDS = 400;

/** Compiled once, for the page and all its workers. */
export const bakerModule = fetch(bakerUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

interface Order {
  subject: Subject;
  job: Job;
  inputs: unknown[];
  resolve: (output: unknown) => void;
  reject: (error: Error) => void;
}

interface Running extends Order {
  started: number;
  stop: Int32Array | undefined;
  timer?: ReturnType<typeof setTimeout>;
}

export class Lane {
  #worker: Worker | undefined;
  #filesSent: Files | undefined;
  #running: Running | undefined;
  #waiting: Order | undefined;

  constructor(readonly onProgress: (share: number) => void = () => {}) {}

  /** Gives `undefined` if the job was cancelled. Jobs that do finish, finish in order. */
  run<J extends Job>(job: J, subject: Subject, ...inputs: Inputs<J>): Promise<Output<J> | undefined> {
    this.cancel();
    return new Promise((resolve, reject) => {
      this.#waiting = { subject, job, inputs, resolve: resolve as Order['resolve'], reject };
      void this.#startNext();
    });
  }

  cancel(): void {
    this.#waiting?.resolve(undefined);
    this.#waiting = undefined;
    const running = this.#running;
    if (!running || running.timer !== undefined) return;
    const askToStop = () => {
      if (running.stop) Atomics.store(running.stop, 0, 1);
      running.timer = setTimeout(dismiss, running.stop ? PATIENCE_MILLISECONDS : 0);
    };
    const dismiss = () => {
      this.#dismiss();
      this.#receive({ kind: 'stopped' });
    };
    running.timer = setTimeout(askToStop, running.started + GRACE_MILLISECONDS - performance.now());
  }

  async #startNext(): Promise<void> {
    const module = await bakerModule;
    const order = this.#waiting;
    if (this.#running || !order) return;
    const stop = crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
    this.#waiting = undefined;
    this.#running = { ...order, started: performance.now(), stop };
    const { subject, job, inputs } = order;
    const files = subject.files === this.#filesSent ? undefined : subject.files;
    this.#filesSent = subject.files;
    (this.#worker ??= this.#hire()).postMessage({
      ...subject,
      module,
      files,
      job,
      inputs,
      stop,
    } satisfies Request);
  }

  #hire(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const receive = (reply: Reply) => worker === this.#worker && this.#receive(reply);
    worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => receive(data));
    worker.addEventListener('error', ({ message }) =>
      receive({ kind: 'crashed', message: message ?? 'no worker' }),
    );
    return worker;
  }

  #dismiss(): void {
    this.#worker?.terminate();
    this.#worker = this.#filesSent = undefined;
  }

  #receive(reply: Reply): void {
    const running = this.#running;
    if (!running) return;
    if (reply.kind === 'progress') return this.onProgress(reply.share);
    clearTimeout(running.timer);
    this.#running = undefined;
    if (reply.kind === 'done') running.resolve(reply.output);
    else if (reply.kind === 'stopped') running.resolve(undefined);
    else if (reply.kind === 'failed') running.reject(new Error(reply.message));
    else {
      this.#dismiss();
      running.reject(
        new Error(`the baker stopped (${reply.message}); a browser gives it at most 4 GB of memory`),
      );
    }
    void this.#startNext();
  }
}
