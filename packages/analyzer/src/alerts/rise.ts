import { computeLogLikelihoodRatio, computeRiseEvidence, getRate, type RateSample } from './likelihood.ts';
import { RISE, RISE_WINDOWS, type RiseWindow } from './parameters.ts';

/** The number of runs that ended before `minute`. */
export type CumulativeCounter = (minute: number) => number;

/** The rated runs of one task class: those with the stop reason under test, and the others. */
export interface RiseCounters {
  readonly stops: CumulativeCounter;
  readonly others: CumulativeCounter;
}

/** Stored data. It exists from a rise until `RISE.holdMinutes` after the last one. */
export interface RiseState {
  readonly isFiring: boolean;
  readonly lastRiseMinute: number;
  readonly heldBaseline: RateSample;
}

export interface Rise {
  readonly windowMinutes: number;
  readonly baseline: RateSample;
}

/** Prometheus 3's `increase` with one sample a minute. The thresholds are calibrated with its extrapolation. */
function computeIncrease(counter: CumulativeCounter, endMinute: number, minutes: number): number {
  const first = counter(endMinute - minutes + 1);
  const delta = counter(endMinute) - first;
  return delta + Math.min(delta / (minutes - 1), first);
}

export function sampleWindow({ stops, others }: RiseCounters, endMinute: number, minutes: number): RateSample {
  const stopCount = computeIncrease(stops, endMinute, minutes);
  return { stopCount, runCount: stopCount + computeIncrease(others, endMinute, minutes) };
}

function computeThresholdRate(baseline: RateSample): number {
  const rate = getRate(baseline);
  return Math.max((RISE.minOddsRatio * rate) / (1 + (RISE.minOddsRatio - 1) * rate), rate + RISE.minRateStep);
}

/** Whether evidence remains after removing the stops that could be retries of one task. */
function hasEvidenceWithoutBurst(
  stops: CumulativeCounter,
  minute: number,
  window: RiseWindow,
  current: RateSample,
  baseline: RateSample,
): boolean {
  let peakCount = 0;
  for (let endMinute = minute - window.minutes + 1; endMinute <= minute; endMinute++) {
    peakCount = Math.max(peakCount, computeIncrease(stops, endMinute, window.burstMinutes));
  }
  const otherCount = current.runCount - current.stopCount;
  const expectedCount = (getRate(baseline) * otherCount * window.burstMinutes) / window.minutes;
  const clusteredCount =
    otherCount < RISE.minRunCountForSpread ? current.stopCount : Math.max(0, peakCount - expectedCount);
  const burstCount = Math.min(clusteredCount, RISE.maxBurstStopCount, current.stopCount);
  const remainder = { stopCount: current.stopCount - burstCount, runCount: current.runCount - burstCount };
  return computeRiseEvidence(remainder, baseline) > (window.evidenceWithoutBurst * burstCount) / RISE.maxBurstStopCount;
}

function getBaseline(history: RateSample, current: RateSample): RateSample | undefined {
  const runCount = history.runCount - current.runCount;
  if (runCount < RISE.minBaselineRunCount || runCount < RISE.minBaselineShare * current.runCount) return undefined;
  return { stopCount: Math.min(runCount, Math.max(0, history.stopCount - current.stopCount)), runCount };
}

/** The window with the most evidence of a rise. A shorter window with a normal rate excludes the longer ones. */
function findRise(counters: RiseCounters, minute: number, state?: RiseState, acceptedRate = 0): Rise | undefined {
  const history = sampleWindow(counters, minute, RISE.historyMinutes);
  // Long windows still contain a rise that has ended, so a second alert requires every shorter window to be raised.
  const evidenceToSuppress = state ? Number.NEGATIVE_INFINITY : RISE.evidenceToSuppress;
  const maxNormalEvidence = state?.isFiring ? RISE.evidenceToResolve : evidenceToSuppress;
  let strongest: Rise | undefined;
  let maxEvidence = 0;
  for (const window of RISE_WINDOWS) {
    const current = sampleWindow(counters, minute, window.minutes);
    let baseline = state?.heldBaseline ?? getBaseline(history, current);
    if (!baseline || current.runCount === 0) continue;
    if (acceptedRate > getRate(baseline)) baseline = { ...baseline, stopCount: acceptedRate * baseline.runCount };
    const [rate, thresholdRate] = [getRate(current), computeThresholdRate(baseline)];
    if (rate < thresholdRate && computeLogLikelihoodRatio(current, thresholdRate) > maxNormalEvidence) break;
    const evidence = computeRiseEvidence(current, baseline);
    const isRaised = state?.isFiring
      ? evidence > RISE.evidenceToStay && rate > (getRate(baseline) + thresholdRate) / 2
      : evidence > window.evidenceToFire &&
        rate >= thresholdRate &&
        hasEvidenceWithoutBurst(counters.stops, minute, window, current, baseline);
    if (isRaised && evidence > maxEvidence) {
      strongest = { windowMinutes: window.minutes, baseline };
      maxEvidence = evidence;
    }
  }
  return strongest;
}

/**
 * One evaluation of the rise test. `previous` is the `state` that the last evaluation returned, and `acceptedRate` is
 * a lower bound on the baseline's rate. dashboards/rules/rise.ts is the same test in PromQL.
 */
export function evaluateRise(
  counters: RiseCounters,
  minute: number,
  previous: RiseState | undefined,
  acceptedRate?: number,
): { state: RiseState | undefined; rise?: Rise } {
  const state = previous && minute - previous.lastRiseMinute < RISE.holdMinutes ? previous : undefined;
  const rise = findRise(counters, minute, state, acceptedRate);
  if (rise) {
    const heldBaseline = state?.heldBaseline ?? rise.baseline;
    return { state: { isFiring: true, lastRiseMinute: minute, heldBaseline }, rise };
  }
  const hasResolved = state?.isFiring && minute - state.lastRiseMinute > RISE.keepFiringMinutes;
  return { state: hasResolved ? { ...state, isFiring: false } : state };
}
