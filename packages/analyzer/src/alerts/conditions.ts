import { floorTo } from '../common/time.ts';
import type { Measurement } from '../store/alert-record.ts';
import type { AlertStore } from '../store/alert-store.ts';
import { RUN_COUNT, STALLED_RUNS } from './parameters.ts';
import type { CumulativeCounter } from './rise.ts';
import { COARSE_SLOT_MINUTES } from './timeline.ts';

/** Stored data. It exists while the alert is pending or firing. */
export interface ConditionState {
  readonly isFiring: boolean;
  readonly firstActiveMinute: number;
  readonly lastActiveMinute: number;
}

/** Prometheus's `for` and `keep_firing_for`. */
export function updateConditionState(
  previous: ConditionState | undefined,
  isActive: boolean,
  minute: number,
  { pendingMinutes, keepFiringMinutes }: { pendingMinutes: number; keepFiringMinutes: number },
): ConditionState | undefined {
  if (!isActive)
    return previous?.isFiring && minute - previous.lastActiveMinute <= keepFiringMinutes ? previous : undefined;
  const firstActiveMinute = previous?.firstActiveMinute ?? minute;
  const isFiring = previous?.isFiring || minute - firstActiveMinute >= pendingMinutes;
  return { isFiring, firstActiveMinute, lastActiveMinute: minute };
}

/** Undefined unless the condition of LoopRunCountJumped holds. */
export function measureRunCountJump(runs: CumulativeCounter, minute: number): Measurement | undefined {
  const { windowMinutes, historyMinutes, offsetMinutes, minHistoryMinutes, peakFactor, minAddedRunCount } = RUN_COUNT;
  const countWindow = (endMinute: number) => runs(endMinute) - runs(endMinute - windowMinutes);
  const runCount = countWindow(minute);
  if (runCount <= minAddedRunCount || runs(minute - minHistoryMinutes) === 0) return undefined;
  const historyEnd = floorTo(COARSE_SLOT_MINUTES, minute - offsetMinutes);
  let peakCount = 0;
  for (let endMinute = historyEnd; endMinute > historyEnd - historyMinutes; endMinute -= COARSE_SLOT_MINUTES) {
    peakCount = Math.max(peakCount, countWindow(endMinute));
  }
  if (runCount <= peakFactor * peakCount + minAddedRunCount) return undefined;
  return { value: runCount, baseline: peakCount, window_minutes: windowMinutes };
}

const STALL_SAMPLE_INTERVAL_MINUTES = 10;

/** The past numbers of stalled open runs by task class key, which the stored runs do not show. */
export class StallHistory {
  readonly #store: AlertStore;
  readonly #samples: Map<number, Map<string, number>>;

  constructor(store: AlertStore) {
    this.#store = store;
    this.#samples = store.readStallSamples();
  }

  /** Stores the first `counts` of each sampling interval. */
  record(minute: number, counts: Map<string, number>): void {
    const sampleMinute = floorTo(STALL_SAMPLE_INTERVAL_MINUTES, minute);
    if (this.#samples.has(sampleMinute)) return;
    const minMinute = minute - STALLED_RUNS.offsetMinutes - STALLED_RUNS.historyMinutes;
    this.#store.writeStallSample(sampleMinute, counts, minMinute);
    this.#samples.set(sampleMinute, counts);
    for (const stored of this.#samples.keys()) if (stored < minMinute) this.#samples.delete(stored);
  }

  /** Undefined unless the condition of LoopRunsStalled holds. `runs` excludes the time before the task class existed. */
  measure(classKey: string, stalledCount: number, runs: CumulativeCounter, minute: number): Measurement | undefined {
    if (stalledCount === 0) return undefined;
    const pastCounts = [...this.#samples]
      .filter(
        ([past, counts]) => past <= minute - STALLED_RUNS.offsetMinutes && (counts.has(classKey) || runs(past) > 0),
      )
      .map(([, counts]) => counts.get(classKey) ?? 0)
      .sort((a, b) => a - b);
    const medianCount = pastCounts[(pastCounts.length - 1) >> 1] ?? 0;
    if (stalledCount <= STALLED_RUNS.medianFactor * medianCount) return undefined;
    return { value: stalledCount, baseline: medianCount, window_minutes: STALLED_RUNS.pendingMinutes };
  }
}
