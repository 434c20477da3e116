import { floorTo } from '../common/time.ts';
import { RISE_WINDOWS, RUN_COUNT } from './parameters.ts';
import type { CumulativeCounter } from './rise.ts';

export const COARSE_SLOT_MINUTES = 10;
/** How far back the rise test needs a resolution of one minute. */
const FINE_MINUTES = Math.max(...RISE_WINDOWS.map(({ minutes, burstMinutes }) => minutes + burstMinutes));
const TOTAL_MINUTES = RUN_COUNT.historyMinutes + RUN_COUNT.offsetMinutes + RUN_COUNT.windowMinutes;
const COARSE_SLOT_COUNT = (TOTAL_MINUTES - FINE_MINUTES) / COARSE_SLOT_MINUTES;
const SLOT_COUNT = COARSE_SLOT_COUNT + FINE_MINUTES + COARSE_SLOT_MINUTES;

/** Maps epoch minutes to the slots of a count array: a week of ten-minute slots, then 26 hours of one-minute slots. */
export class Timeline {
  /** The minute of the first one-minute slot. */
  #fineStart: number;

  constructor(minute: number) {
    this.#fineStart = floorTo(COARSE_SLOT_MINUTES, minute) - FINE_MINUTES;
  }

  static createCounts(): Uint32Array {
    return new Uint32Array(SLOT_COUNT);
  }

  get firstMinute(): number {
    return this.#fineStart - COARSE_SLOT_COUNT * COARSE_SLOT_MINUTES;
  }

  /** Negative for a minute before `firstMinute`. */
  getSlot(minute: number): number {
    const offset = minute - this.#fineStart;
    return COARSE_SLOT_COUNT + (offset >= 0 ? offset : Math.floor(offset / COARSE_SLOT_MINUTES));
  }

  getStartMinute(slot: number): number {
    const offset = slot - COARSE_SLOT_COUNT;
    return this.#fineStart + (offset >= 0 ? offset : offset * COARSE_SLOT_MINUTES);
  }

  /** Moves forward until `minute` has a slot, and shifts each of `countArrays` to match. */
  advance(minute: number, countArrays: readonly Uint32Array[]): void {
    const mergedEnd = COARSE_SLOT_COUNT + COARSE_SLOT_MINUTES;
    for (; this.getSlot(minute) >= SLOT_COUNT; this.#fineStart += COARSE_SLOT_MINUTES) {
      for (const counts of countArrays) {
        counts.copyWithin(0, 1, COARSE_SLOT_COUNT);
        counts[COARSE_SLOT_COUNT - 1] = counts.subarray(COARSE_SLOT_COUNT, mergedEnd).reduce((a, b) => a + b);
        counts.copyWithin(COARSE_SLOT_COUNT, mergedEnd).fill(0, -COARSE_SLOT_MINUTES);
      }
    }
  }

  /** The counter is valid until the next `advance`. */
  toCumulativeCounter(counts: Uint32Array | undefined): CumulativeCounter {
    if (!counts) return () => 0;
    const sums = new Uint32Array(SLOT_COUNT + 1);
    for (let slot = 0; slot < SLOT_COUNT; slot++) sums[slot + 1] = (sums[slot] as number) + (counts[slot] as number);
    return (minute) => sums[this.getSlot(minute)] ?? 0;
  }
}
