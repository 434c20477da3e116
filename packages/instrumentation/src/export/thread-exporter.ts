import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { warnOnce } from '../common/log.ts';
import { redactUrl } from './destinations.ts';
import { COUNTER, type Destination, type EncodedBatch, type ThreadMessage, type ThreadSetup } from './messages.ts';
import { THREAD_SOURCE } from './thread-source.ts';

/** How long a flush waits for the next batch to be accepted, and for all of them. */
const FLUSH_IDLE_TIMEOUT_MS = 2000;
export const FLUSH_TIMEOUT_MS = 10_000;
const POLL_INTERVAL_MS = 10;
/** By default, the young generation of the thread's heap grows to many times what a batch needs. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 };

/**
 * Posts batches to a thread that exports them to one destination. The thread progresses while the agent blocks the
 * event loop, never keeps the process alive, and can be waited for in an `exit` listener.
 */
export class ThreadExporter {
  readonly #counters = new Int32Array(
    new SharedArrayBuffer(Object.keys(COUNTER).length * Int32Array.BYTES_PER_ELEMENT),
  );
  readonly #warnings = new MessageChannel();
  readonly #url: string;
  #worker: Worker | undefined;
  #postedSpanCount = 0;
  /** `#completedSpanCount` when a flush last timed out. */
  #completedAtTimeout: number | undefined;

  constructor(destination: Destination) {
    this.#url = redactUrl(destination.url);
    // A CommonJS bundle has no `import.meta.url`.
    const workerData: ThreadSetup = {
      destination,
      counters: this.#counters,
      warningPort: this.#warnings.port2,
      modulePath: import.meta.url ?? __filename,
    };
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OTEL_'));
    // Without the app's preloads, which would otherwise run again in the thread.
    const env = { ...Object.fromEntries(inherited), ...destination.env, NODE_OPTIONS: '' };
    const onError = (error: Error): void => {
      this.#worker = undefined;
      warnOnce(`cannot export spans to ${this.#url}: ${error.message.split('\n')[0]}`);
    };
    try {
      this.#worker = new Worker(THREAD_SOURCE, {
        eval: true,
        transferList: [workerData.warningPort],
        workerData,
        env,
        execArgv: [],
        resourceLimits: RESOURCE_LIMITS,
      });
      this.#worker.on('error', onError).unref();
      this.#warnings.port1.on('message', warnOnce).unref();
    } catch (error) {
      // As under `--permission` without `--allow-worker`.
      onError(error as Error);
    }
  }

  export(batch: EncodedBatch): void {
    this.#postedSpanCount += batch.spanCount;
    Atomics.add(this.#counters, COUNTER.unsentSpans, batch.spanCount);
    this.#post(batch);
  }

  async flush(): Promise<void> {
    // An asynchronous wait does not by itself keep the process alive.
    this.#worker?.ref();
    for (const unsentCount of this.#pollUnsentCount()) {
      await Atomics.waitAsync(this.#counters, COUNTER.unsentSpans, unsentCount, POLL_INTERVAL_MS).value;
    }
    this.#worker?.unref();
  }

  /** Blocks this thread, except when the endpoint has accepted nothing since an earlier flush timed out. */
  flushSync(): void {
    if (this.#completedAtTimeout !== this.#completedSpanCount) this.#blockUntilSent();
  }

  flushAtExit(): void {
    this.#blockUntilSent();
    const port = this.#warnings.port1;
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) warnOnce(next.message);
    const lostCount = this.#readCounter('unsentSpans');
    if (this.#worker && lostCount > 0) {
      warnOnce(`${lostCount} spans were not delivered to ${this.#url}: the endpoint is down, slow or overloaded.`);
    }
  }

  get #completedSpanCount(): number {
    return this.#postedSpanCount - this.#readCounter('unsentSpans');
  }

  #readCounter(name: keyof typeof COUNTER): number {
    return Atomics.load(this.#counters, COUNTER[name]);
  }

  #post(message: ThreadMessage): void {
    this.#worker?.postMessage(message);
  }

  #blockUntilSent(): void {
    for (const unsentCount of this.#pollUnsentCount()) {
      Atomics.wait(this.#counters, COUNTER.unsentSpans, unsentCount, POLL_INTERVAL_MS);
    }
  }

  /** Yields the count of unsent spans until it is 0, a connection fails, or a timeout expires. */
  *#pollUnsentCount(): Generator<number> {
    const failureCount = this.#readCounter('connectionFailures');
    this.#post('retry');
    let previousCount = 0;
    // Polls are counted, since the app may have frozen the clock.
    for (let elapsedMs = 0, idleMs = 0; elapsedMs < FLUSH_TIMEOUT_MS && idleMs < FLUSH_IDLE_TIMEOUT_MS;) {
      const unsentCount = this.#readCounter('unsentSpans');
      if (!this.#worker || unsentCount === 0 || this.#readCounter('connectionFailures') > failureCount) return;
      idleMs = unsentCount === previousCount && this.#readCounter('isStarted') ? idleMs + POLL_INTERVAL_MS : 0;
      elapsedMs += POLL_INTERVAL_MS;
      previousCount = unsentCount;
      yield unsentCount;
    }
    this.#completedAtTimeout = this.#completedSpanCount;
  }
}
