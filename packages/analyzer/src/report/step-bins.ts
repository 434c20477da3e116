import { computePercentile } from './histogram.ts';
import type { StepCounts } from './overview.ts';

const MAX_BIN_COUNT = 60;
const OUTLIER_FACTOR = 4;
const OUTCOMES = ['success', 'stalled_stops', 'other_stops', 'other'] as const;

export interface StepBin extends Omit<StepCounts, 'steps'> {
  minSteps: number;
  /** Infinity in the last bin if it collects the outliers. */
  maxSteps: number;
}

export interface StepBins {
  bins: StepBin[];
  /** Where the turn cap lies, from 0 to 1 across the bins; null if it is unknown or beyond them. */
  capPosition: number | null;
}

export const countBinRuns = (bin: Omit<StepCounts, 'steps'>): number =>
  OUTCOMES.reduce((sum, outcome) => sum + bin[outcome], 0);

/** Bins of equal width from step 1. Runs far longer than the third quartile share one more, so as not to squeeze the rest. */
export function binSteps(distribution: StepCounts[], turnCap: number | null): StepBins {
  const quartile =
    computePercentile(
      distribution.map((counts) => [counts.steps, countBinRuns(counts)]),
      75,
    ) ?? 0;
  const outlierThreshold = Math.max(MAX_BIN_COUNT, OUTLIER_FACTOR * quartile);
  const longest = Math.max(4, distribution.findLast((counts) => counts.steps <= outlierThreshold)?.steps ?? 0);
  const capInRange =
    turnCap !== null && turnCap <= Math.min(outlierThreshold, OUTLIER_FACTOR * longest) ? turnCap : null;
  const axisMax = Math.ceil(1.08 * Math.max(longest, capInRange ?? 0));
  const width = Math.ceil(axisMax / MAX_BIN_COUNT);
  const createBin = (index: number, maxSteps = (index + 1) * width): StepBin => ({
    minSteps: index * width + 1,
    maxSteps,
    success: 0,
    stalled_stops: 0,
    other_stops: 0,
    other: 0,
  });
  const bins = Array.from({ length: Math.ceil(axisMax / width) }, (_, index) => createBin(index));
  if ((distribution.at(-1)?.steps ?? 0) > bins.length * width) bins.push(createBin(bins.length, Infinity));
  for (const counts of distribution) {
    const bin = bins[Math.max(0, Math.min(bins.length, Math.ceil(counts.steps / width)) - 1)] as StepBin;
    for (const outcome of OUTCOMES) bin[outcome] += counts[outcome];
  }
  return { bins, capPosition: capInRange === null ? null : capInRange / (bins.length * width) };
}
