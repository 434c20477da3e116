const FREE = 0;
const USED = 1;
/** The search stays within twice the units in use, and this many more. */
const SLACK_COUNT = 16_384;

/** Allocates runs of units by next fit, so that the runs of one batch are mostly adjacent. */
export class ExtentAllocator {
  /** FREE or USED for each unit. */
  #states = Buffer.alloc(SLACK_COUNT);
  #length = 0;
  #usedCount = 0;
  #cursor = 0;

  /** No unit from this one on has been used since the last `trim`. */
  get length(): number {
    return this.#length;
  }

  get usedCount(): number {
    return this.#usedCount;
  }

  /** Call before each batch. */
  rewindIfSparse(): void {
    if (this.#cursor > 2 * this.#usedCount + SLACK_COUNT) this.#cursor = 0;
  }

  /** Returns the first of `count` adjacent units. */
  allocate(count: number): number {
    let first = this.#cursor;
    for (;;) {
      let used = first;
      while (used < first + count && this.#states[used] !== USED) used++;
      if (used === first + count) break;
      const nextFree = this.#states.indexOf(FREE, used);
      first = nextFree < 0 ? this.#states.length : nextFree;
    }
    this.reserve(first, count);
    this.#cursor = first + count;
    return first;
  }

  reserve(first: number, count: number): void {
    const end = first + count;
    if (end > this.#states.length) this.#states = Buffer.concat([this.#states], 2 * end);
    this.#states.fill(USED, first, end);
    this.#length = Math.max(this.#length, end);
    this.#usedCount += count;
  }

  free(first: number, count: number): void {
    this.#states.fill(FREE, first, first + count);
    this.#usedCount -= count;
  }

  /** Drops the free units at the end. Returns whether there were any. */
  trim(): boolean {
    const previousLength = this.#length;
    this.#length = this.#states.lastIndexOf(USED, previousLength) + 1;
    this.#cursor = Math.min(this.#cursor, this.#length);
    return this.#length < previousLength;
  }
}
