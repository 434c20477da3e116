import type { Clock } from '../src/common/clock.ts';

/** A clock that moves only when a test advances it. */
export class ManualClock implements Clock {
  readonly #epochOffsetMs: number;
  readonly #timers = new Set<{ dueAt: number; callback: () => void }>();
  #elapsedMs = 1;

  constructor(epochMs = Date.now()) {
    this.#epochOffsetMs = epochMs - this.#elapsedMs;
  }

  getEpochMs(): number {
    return this.#epochOffsetMs + this.#elapsedMs;
  }

  getElapsedMs(): number {
    return this.#elapsedMs;
  }

  schedule(delayMs: number, callback: () => void): () => void {
    const timer = { dueAt: this.#elapsedMs + delayMs, callback };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Jumps forward by `durationMs`, and then calls each timer that is due once. */
  advance(durationMs: number): void {
    this.#elapsedMs += durationMs;
    const due = [...this.#timers].filter(({ dueAt }) => dueAt <= this.#elapsedMs).sort((a, b) => a.dueAt - b.dueAt);
    for (const timer of due) if (this.#timers.delete(timer)) timer.callback();
  }
}
