import { type Clock, scheduleRepeatedly } from '../common/clock.ts';
import type { RunStore } from '../store/store.ts';
import { AlertEvaluator, type EvaluatorOptions } from './evaluator.ts';
import { Notifier } from './notifier.ts';
import type { Receiver } from './receivers.ts';
import { runInSlices } from './task.ts';

export interface AlertServiceOptions extends EvaluatorOptions {
  receivers: readonly Receiver[];
  /** The base of links in notifications. */
  publicUrl: string;
  clock: Clock;
  reportError(message: string): void;
}

const POLL_INTERVAL_MS = 1000;
/** After an evaluation, the next one waits this multiple of its duration, which limits evaluation to 5% of a core. */
const EVALUATION_DELAY = { factor: 20, maxMs: 30_000 };

/** Evaluates the built-in alerts and delivers their notifications. */
export class AlertService {
  readonly #options: AlertServiceOptions;
  readonly #evaluator: AlertEvaluator;
  readonly #notifiers: Notifier[];
  readonly #abort = new AbortController();
  #evaluation: Promise<void> | undefined;
  #nextEvaluationAt = Number.NEGATIVE_INFINITY;
  #cancelTimer: (() => void) | undefined;

  constructor(store: RunStore, options: AlertServiceOptions) {
    const { signal } = this.#abort;
    this.#options = options;
    this.#evaluator = new AlertEvaluator(store, options);
    this.#notifiers = options.receivers.map((receiver) => new Notifier(store.alerts, receiver, { ...options, signal }));
    store.transaction(() => store.alerts.setReceivers(options.receivers));
  }

  /** Calls `poll` every `POLL_INTERVAL_MS`, until `close`. */
  start(): this {
    this.#cancelTimer = scheduleRepeatedly(
      this.#options.clock,
      () => POLL_INTERVAL_MS,
      () => void this.poll(),
    );
    return this;
  }

  /** Evaluates the alerts if they are due, then delivers the notifications that are due. Never rejects. */
  async poll(): Promise<void> {
    this.#evaluation ??= this.#evaluate().finally(() => {
      this.#evaluation = undefined;
    });
    await this.#evaluation;
    await Promise.all(this.#notifiers.map((notifier) => notifier.deliver()));
  }

  /** After it resolves, the store may be closed. Undelivered notifications stay queued in it. */
  async close(): Promise<void> {
    this.#cancelTimer?.();
    this.#abort.abort();
    await this.poll();
  }

  async #evaluate(): Promise<void> {
    const { clock, reportError } = this.#options;
    const now = clock.getEpochMs();
    if (clock.getElapsedMs() < this.#nextEvaluationAt || !this.#evaluator.isDue(now)) return;
    let delayMs = EVALUATION_DELAY.maxMs;
    try {
      const { busyMs } = await runInSlices(this.#evaluator.evaluate(now), this.#abort.signal);
      delayMs = Math.min(delayMs, EVALUATION_DELAY.factor * busyMs);
    } catch (error) {
      reportError(`cannot evaluate alerts: ${(error as Error).message}`);
    }
    this.#nextEvaluationAt = clock.getElapsedMs() + delayMs;
  }
}
