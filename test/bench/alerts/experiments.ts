import type { Detector } from './detectors.ts';
import { type Counters, createSeededRandom, DAY, HOUR, simulateTraffic, type Traffic } from './traffic.ts';

export interface Cell {
  readonly runsPerHour: number;
  readonly baseRate: number;
}

export const CELLS: readonly Cell[] = [20, 200, 2000].flatMap((runsPerHour) =>
  [0.01, 0.05, 0.2].map((baseRate) => ({ runsPerHour, baseRate })),
);

/** Factors on a cell's traffic and stop rate, by the minute. Each averages 1 over a day. */
export interface Shape {
  getLoadFactor(minute: number): number;
  getRateFactor(minute: number): number;
}

const getDailyWave = (minute: number) => Math.sin((2 * Math.PI * minute) / DAY);
export const SHAPES = {
  steady: { getLoadFactor: () => 1, getRateFactor: () => 1 },
  dailyCycle: { getLoadFactor: (minute) => 1 + 0.8 * getDailyWave(minute), getRateFactor: () => 1 },
  dailyRateCycle: {
    getLoadFactor: (minute) => 1 + 0.8 * getDailyWave(minute),
    getRateFactor: (minute) => 1 + 0.2 * getDailyWave(minute + 6 * HOUR),
  },
  idleNights: { getLoadFactor: (minute) => (minute % DAY < 12 * HOUR ? 2 : 0), getRateFactor: () => 1 },
} satisfies Record<string, Shape>;

export interface Setup {
  readonly cell: Cell;
  /** Minutes of ordinary traffic before the experiment starts. */
  readonly historyMinutes: number;
  /** Minutes that the experiment lasts. */
  readonly durationMinutes: number;
  readonly shape?: Shape;
  /** Minutes, from the start, with a rate of three times the base and at least 15%. */
  readonly riseMinutes?: number;
  /** Minutes, from the start, over which one task is capped 20 more times. */
  readonly retryMinutes?: number;
}

export function buildTrafficModel({
  cell,
  historyMinutes,
  durationMinutes,
  shape = SHAPES.steady,
  riseMinutes = 0,
  retryMinutes,
}: Setup): Traffic {
  const raisedRate = Math.max(3 * cell.baseRate, 0.15);
  const countRetries = (minute: number) =>
    retryMinutes ? Math.floor(20 * Math.min(1, Math.max(0, (minute - historyMinutes) / retryMinutes))) : 0;
  return {
    minutes: historyMinutes + durationMinutes,
    getRunsPerHour: (minute) => cell.runsPerHour * shape.getLoadFactor(minute),
    getStopRate: (minute) =>
      shape.getRateFactor(minute) *
      (minute >= historyMinutes && minute < historyMinutes + riseMinutes ? raisedRate : cell.baseRate),
    getRetryCount: (minute) => countRetries(minute + 1) - countRetries(minute),
  };
}

export interface Outcome {
  /** Times that the alert began to fire during the experiment. */
  readonly alarmCount: number;
  /** Minutes from the start to the first of them. */
  readonly delayMinutes: number;
  readonly firingMinutes: number;
  /** Minutes from the start to the last one in which it fired. */
  readonly lastFiringMinute: number;
}

/** Every detector sees the same traffic for the same setup. */
export function runTrials(
  setup: Setup,
  trialCount: number,
  createDetector: (counters: Counters) => Detector,
): Outcome[] {
  const random = createSeededRandom(
    Number(process.env.SEED ?? 77) + setup.cell.runsPerHour * setup.cell.baseRate * 1000,
  );
  return Array.from({ length: trialCount }, () => {
    const detect = createDetector(simulateTraffic(buildTrafficModel(setup), random));
    const outcome = { alarmCount: 0, delayMinutes: Number.POSITIVE_INFINITY, firingMinutes: 0, lastFiringMinute: 0 };
    let wasFiring = false;
    for (let minute = -setup.historyMinutes; minute <= setup.durationMinutes; minute++) {
      const isFiring = detect(setup.historyMinutes + minute);
      if (isFiring && minute > 0) {
        if (!wasFiring) outcome.alarmCount++;
        outcome.delayMinutes = Math.min(outcome.delayMinutes, minute);
        outcome.firingMinutes++;
        outcome.lastFiringMinute = minute;
      }
      wasFiring = isFiring;
    }
    return outcome;
  });
}
