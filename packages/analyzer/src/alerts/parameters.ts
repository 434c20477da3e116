// The built-in alerts and the Prometheus rules both read this file. docs/alerts.md explains the values.

/** Evidence is a log-likelihood ratio throughout. */
export interface RiseWindow {
  readonly minutes: number;
  readonly evidenceToFire: number;
  /** Stops within this many minutes may be retries of one task. Must equal the `minutes` of some window. */
  readonly burstMinutes: number;
  /** The evidence required after removing `RISE.maxBurstStopCount` stops. It scales down for a smaller burst. */
  readonly evidenceWithoutBurst: number;
}

const HOUR_MINUTES = 60;
const DAY_MINUTES = 24 * HOUR_MINUTES;

/**
 * Shortest first. Short windows react quickly at high traffic, and long ones collect enough runs at low traffic. A
 * short window is tested on more independent samples a month, so it requires more evidence.
 */
export const RISE_WINDOWS: readonly RiseWindow[] = [
  { minutes: 10, evidenceToFire: 9.5, burstMinutes: 10, evidenceWithoutBurst: 1 },
  { minutes: 20, evidenceToFire: 8, burstMinutes: 20, evidenceWithoutBurst: 2.5 },
  { minutes: 40, evidenceToFire: 7, burstMinutes: 20, evidenceWithoutBurst: 2.2 },
  { minutes: 2 * HOUR_MINUTES, evidenceToFire: 8, burstMinutes: 40, evidenceWithoutBurst: 3 },
  { minutes: 5 * HOUR_MINUTES, evidenceToFire: 5, burstMinutes: 40, evidenceWithoutBurst: 3.5 },
  { minutes: DAY_MINUTES, evidenceToFire: 5.5, burstMinutes: 2 * HOUR_MINUTES, evidenceWithoutBurst: 3.5 },
];

export const RISE = {
  /** The baseline is this much history, minus the window under test. */
  historyMinutes: 7 * DAY_MINUTES,
  minBaselineRunCount: 20,
  /** A baseline below this share of the window's runs is mostly the extrapolation error of `increase`. */
  minBaselineShare: 0.1,
  /** The baseline is frozen from the first rise until there has been none for this long, which spans a weekend. */
  holdMinutes: 3 * DAY_MINUTES,

  /** A rise must multiply the odds of a stop by `minOddsRatio` and add `minRateStep` to the rate. */
  minOddsRatio: 2,
  minRateStep: 0.03,

  /** The evidence that keeps a firing alert firing. */
  evidenceToStay: 2,
  /** The evidence of a normal rate in a shorter window that suppresses a new alert, and that resolves a firing one. */
  evidenceToSuppress: 0.5,
  evidenceToResolve: 3,
  keepFiringMinutes: 10,

  /** Stops attributed to retries of one task: 20, plus the extrapolation of `increase`. */
  maxBurstStopCount: 23,
  /** With fewer other runs in a window, all of its stops are treated as one burst. */
  minRunCountForSpread: 60,
} as const;

/** Fires when the runs of `windowMinutes` exceed `peakFactor` times the peak of the history, plus `minAddedRunCount`. */
export const RUN_COUNT = {
  windowMinutes: 40,
  historyMinutes: 7 * DAY_MINUTES,
  /** The history ends this long ago, so that a jump is not its own peak. */
  offsetMinutes: 6 * HOUR_MINUTES,
  /** With less history, the start of each working day would be a jump. */
  minHistoryMinutes: DAY_MINUTES,
  peakFactor: 2,
  minAddedRunCount: 30,
  pendingMinutes: 5,
  keepFiringMinutes: 20,
} as const;

/** Fires when the stalled open runs exceed `medianFactor` times their median: a busy task class always has some. */
export const STALLED_RUNS = {
  historyMinutes: DAY_MINUTES,
  offsetMinutes: 6 * HOUR_MINUTES,
  medianFactor: 3,
  pendingMinutes: 10,
  keepFiringMinutes: 0,
} as const;

/** The alerts that both evaluators have. `runFilter` selects an alert's runs in the run list. */
export const ALERTS = {
  LoopBudgetStopRateRising: {
    severity: 'critical',
    summary: 'More runs than usual are running out of budget.',
    runFilter: { stop_reason: 'budget-exhausted' },
  },
  LoopNoProgressStopRateRising: {
    severity: 'critical',
    summary: 'The gate is stopping more runs than usual for lack of progress.',
    runFilter: { stop_reason: 'no-progress' },
  },
  LoopRunsStalled: {
    severity: 'warning',
    summary: 'Runs have stopped making progress and are still running.',
    runFilter: { stop_reason: 'continue', progress: 'stuck' },
  },
  LoopRunCountJumped: {
    severity: 'warning',
    summary: 'A task class is running far more often than at its busiest.',
    runFilter: { from: '1h' },
  },
} as const;

/** `outcome` completes the sentence "12% of the runs ...". */
export const RISE_ALERTS = [
  { name: 'LoopBudgetStopRateRising', stopReason: 'budget-exhausted', outcome: 'ran out of budget' },
  { name: 'LoopNoProgressStopRateRising', stopReason: 'no-progress', outcome: 'were stopped for lack of progress' },
] as const;

export type RiseStopReason = (typeof RISE_ALERTS)[number]['stopReason'];
