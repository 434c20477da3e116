import { clearInterval, setInterval } from 'node:timers';
import {
  BroadcastChannel,
  getEnvironmentData,
  isMainThread,
  type MessagePort,
  receiveMessageOnPort,
  setEnvironmentData,
} from 'node:worker_threads';
import { runSafely } from '../common/log.ts';
import type { Destination, EncodedBatch } from './messages.ts';
import { FLUSH_TIMEOUT_MS, ThreadExporter } from './thread-exporter.ts';

/** Takes batches to the export thread of their destination. */
export interface Dispatcher {
  /** Whether a dispatched batch is still exported after this thread is terminated. */
  readonly survivesTermination: boolean;
  /** Starts the export thread ahead of the first batch. */
  prepare(destination: Destination): void;
  dispatch(destination: Destination, batch: EncodedBatch): void;
  flush(): Promise<void>;
  flushSync(): void;
  flushAtExit(): void;
}

/** The main thread sets `flushed[0]` to 1 when its flush has ended. */
type RelayMessage = { destination: Destination; batch?: EncodedBatch } | { flushed: Int32Array };

/** Names the channel, and the environment data that tells a worker thread that the main thread listens on it. */
const RELAY_NAME = 'loopledger.export-relay.1';

/** Owns the export threads. On the main thread it also exports for the app's worker threads. */
class LocalDispatcher implements Dispatcher {
  readonly survivesTermination = isMainThread;
  readonly #exporters = new Map<string, ThreadExporter>();
  #relay: BroadcastChannel | undefined;

  listenForWorkers(): void {
    this.#relay = new BroadcastChannel(RELAY_NAME);
    this.#relay.onmessage = ({ data }) => runSafely(() => this.#onRelayMessage(data as RelayMessage));
    this.#relay.unref();
    setEnvironmentData(RELAY_NAME, true);
  }

  prepare(destination: Destination): ThreadExporter {
    return this.#exporters.getOrInsertComputed(JSON.stringify(destination), () => new ThreadExporter(destination));
  }

  dispatch(destination: Destination, batch: EncodedBatch): void {
    this.prepare(destination).export(batch);
  }

  async flush(): Promise<void> {
    await Promise.all(this.#exporters.values().map((exporter) => exporter.flush()));
  }

  flushSync(): void {
    for (const exporter of this.#exporters.values()) exporter.flushSync();
  }

  flushAtExit(): void {
    for (let message = this.#receiveSync(); message; message = this.#receiveSync()) this.#onRelayMessage(message);
    for (const exporter of this.#exporters.values()) exporter.flushAtExit();
  }

  #receiveSync(): RelayMessage | undefined {
    // Bun accepts only a MessagePort here.
    if (!this.#relay || process.versions.bun) return undefined;
    return receiveMessageOnPort(this.#relay as unknown as MessagePort)?.message;
  }

  #onRelayMessage(message: RelayMessage): void {
    if ('flushed' in message) {
      void this.flush().finally(() => {
        Atomics.store(message.flushed, 0, 1);
        Atomics.notify(message.flushed, 0);
      });
    } else if (message.batch) this.dispatch(message.destination, message.batch);
    else this.prepare(message.destination);
  }
}

/** Posts a worker thread's batches to the main thread, since `worker.terminate()` also ends the threads it started. */
class RelayDispatcher implements Dispatcher {
  readonly survivesTermination = true;

  prepare(destination: Destination): void {
    this.#post({ destination });
  }

  dispatch(destination: Destination, batch: EncodedBatch): void {
    this.#post({ destination, batch });
  }

  async flush(): Promise<void> {
    // An asynchronous wait does not by itself keep the thread alive.
    const keepAliveTimer = setInterval(() => {}, FLUSH_TIMEOUT_MS);
    await Atomics.waitAsync(this.#requestFlush(), 0, 0, FLUSH_TIMEOUT_MS).value;
    clearInterval(keepAliveTimer);
  }

  flushSync(): void {
    Atomics.wait(this.#requestFlush(), 0, 0, FLUSH_TIMEOUT_MS);
  }

  /** The main thread flushes at its own exit. */
  flushAtExit(): void {}

  #requestFlush(): Int32Array {
    const flushed = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    this.#post({ flushed });
    return flushed;
  }

  /** A channel that stayed open would receive the batches of every other worker thread. */
  #post(message: RelayMessage): void {
    const channel = new BroadcastChannel(RELAY_NAME);
    channel.postMessage(message);
    channel.close();
  }
}

export function createDispatcher(): Dispatcher {
  const hasRelay = getEnvironmentData(RELAY_NAME) === true;
  if (hasRelay && !isMainThread) return new RelayDispatcher();
  const dispatcher = new LocalDispatcher();
  if (!hasRelay && isMainThread) runSafely(() => dispatcher.listenForWorkers());
  return dispatcher;
}
