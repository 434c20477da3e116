/** Aborts a run's calls when its time is up. */
export class Deadline {
  readonly #abort = new AbortController();
  readonly #onCallAborted: () => void;
  #timer: NodeJS.Timeout | undefined;
  #activeCallCount = 0;

  constructor(onCallAborted: () => void) {
    this.#onCallAborted = onCallAborted;
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** `deadline` is in epoch milliseconds. */
  set(deadline: number): void {
    this.clear();
    this.#timer = setTimeout(
      () => {
        if (this.#activeCallCount > 0) this.#onCallAborted();
        this.#abort.abort(new DOMException('The run has reached its deadline.', 'TimeoutError'));
      },
      Math.max(0, deadline - Date.now()),
    );
    this.addActiveCalls(0);
  }

  /** The timer holds the process open only while a call is in flight, as the app may have left the run. */
  addActiveCalls(change: number): void {
    this.#activeCallCount = Math.max(0, this.#activeCallCount + change);
    if (this.#activeCallCount > 0) this.#timer?.ref();
    else this.#timer?.unref();
  }

  clear(): void {
    clearTimeout(this.#timer);
  }
}
