import type { Cause } from '../store/alert-record.ts';
import {
  addSamples,
  type ChangePoint,
  computeLogLikelihoodRatio,
  computeRiseEvidence,
  computeSplitEvidence,
  EMPTY_SAMPLE,
  findChangePoint,
  getRate,
  type RateSample,
  subtractSamples,
  sumSamples,
} from './likelihood.ts';
import type { Task } from './task.ts';

type Dimension = Cause['dimension'];

/** One run as a sample of size 1. Only a stopped run has tools, and a run has at most one value of the others. */
export interface AttributedRun extends RateSample {
  readonly values: Record<Dimension, readonly string[]>;
}

/** The chronological runs, and the most likely onset if all of them rose alike. */
interface Rise {
  readonly runs: readonly AttributedRun[];
  readonly minIndex: number;
  readonly onset: ChangePoint;
}

interface Periods {
  readonly before: RateSample;
  readonly after: RateSample;
}

/** `evidence` is a log-likelihood ratio against a uniform rise, and `index` the onset under this explanation. */
interface Candidate extends Cause, ChangePoint {}

const DIMENSIONS: readonly Dimension[] = ['service_version', 'model', 'tenant', 'tool'];
const MIN_ONSET_EVIDENCE = 3;
/** A value is tested if it has this share of the stops after the onset. */
const MIN_STOP_SHARE = 0.25;
const MIN_SHARE = 0.5;
/** By how much "only this value's runs rose" must fit better than "all runs rose". */
const MIN_EXCLUSIVE_EVIDENCE = 2.5;
/** For a value that accounts for most of the rise but not all of it, which takes more runs to show. */
const MIN_CONTRAST_EVIDENCE = 5;
/** A value's baseline rate is shrunk towards the task class's with the weight of this many stops. */
const PRIOR_STOP_COUNT = 3;
/** A value is new if its share of the runs grew by this factor. */
const MIN_NEW_VALUE_GROWTH = 2;
/** The onset is fitted to the runs and a rollout's time is not, so a true rollout has up to this much less evidence. */
const MAX_ROLLOUT_EVIDENCE_DEFICIT = 5;
/** The probability that an unrelated rollout would fall as close to the onset. */
const MAX_COINCIDENCE_PROBABILITY = 0.08;
/** What a rollout's timing adds to its evidence. */
const ROLLOUT_TIMING_EVIDENCE = -Math.log(MAX_COINCIDENCE_PROBABILITY);
/** A tool with this share of the stops, before the onset and after it, is the only one on which runs stall. */
const MIN_SOLE_TOOL_SHARE = 0.9;
/** Candidates closer than this in evidence changed together, as a release that switches the model does. */
const MAX_TIE_EVIDENCE = 0.5;

const splitAt = (samples: readonly RateSample[], index: number): Periods => ({
  before: sumSamples(samples.slice(0, index)),
  after: sumSamples(samples.slice(index)),
});

/** The samples of `runs` restricted to one value. For a tool they keep every run, and count only its stops. */
function selectSamples(runs: readonly AttributedRun[], dimension: Dimension, value: string): RateSample[] {
  const otherSample = dimension === 'tool' ? { stopCount: 0, runCount: 1 } : EMPTY_SAMPLE;
  return runs.map((run) => (run.values[dimension].includes(value) ? run : otherSample));
}

/** The group's share of the additional stops. It credits neither a large group nor one whose rate was always high. */
function computeShare(group: Periods, total: Periods): number {
  const baselineRate = getRate(total.before);
  const countExcess = ({ stopCount, runCount }: RateSample) => stopCount - runCount * baselineRate;
  const volumeRatio = total.after.runCount / total.before.runCount;
  const addedStopCount = countExcess(total.after);
  return addedStopCount > 0 ? (countExcess(group.after) - volumeRatio * countExcess(group.before)) / addedStopCount : 0;
}

/** The evidence that the rise is concentrated in `group`, against all groups rising alike, by a factor or by a step. */
function computeContrastEvidence(group: Periods, total: Periods): number {
  const baselineRate = (total.before.stopCount + 0.5) / (total.before.runCount + 1);
  const currentRate = getRate(total.after);
  const predictRates = ({ stopCount, runCount }: RateSample) => {
    const before = (stopCount + PRIOR_STOP_COUNT) / (runCount + PRIOR_STOP_COUNT / baselineRate);
    const uniformRates = [(before * currentRate) / baselineRate, before + currentRate - baselineRate];
    return { before, min: Math.min(...uniformRates, 0.99), max: Math.min(Math.max(...uniformRates), 0.99) };
  };
  const groupRates = predictRates(group.before);
  const restRates = predictRates(subtractSamples(total.before, group.before));
  const rest = subtractSamples(total.after, group.after);
  // With many runs a small difference is significant, so the other runs must also have less than half of the rise.
  if (!(getRate(rest) < (restRates.before + restRates.min) / 2)) return 0;
  const groupEvidence =
    getRate(group.after) > groupRates.max ? computeLogLikelihoodRatio(group.after, groupRates.max) : 0;
  return groupEvidence + computeLogLikelihoodRatio(rest, restRates.min);
}

/** For a value that is new, and so has no baseline: how much better it separates high from low rates than time does. */
function testRollout({ runs, onset }: Rise, dimension: Dimension, group: Periods, total: Periods): number | undefined {
  const getRunShare = (period: keyof Periods) => group[period].runCount / total[period].runCount;
  if (getRunShare('after') < MIN_NEW_VALUE_GROWTH * getRunShare('before')) return undefined;
  const ownRuns = addSamples(group.before, group.after);
  const valueEvidence = computeRiseEvidence(ownRuns, subtractSamples(addSamples(total.before, total.after), ownRuns));
  const evidence = valueEvidence - onset.evidence;
  if (evidence < -Math.min(MAX_ROLLOUT_EVIDENCE_DEFICIT, onset.evidence / 2)) return undefined;
  // Where releases are frequent, one of them is often near the onset by chance.
  const betterIndexCount = computeSplitEvidence(runs).filter((split) => split > valueEvidence).length;
  const otherRolloutCount = new Set(runs.flatMap((run) => run.values[dimension])).size - 2;
  const coincidenceProbability = (betterIndexCount * Math.max(otherRolloutCount, 0.5)) / runs.length;
  return coincidenceProbability <= MAX_COINCIDENCE_PROBABILITY
    ? Math.max(evidence, 0) + ROLLOUT_TIMING_EVIDENCE
    : undefined;
}

/** Whether the tool's share of the stops grew, or it is the only tool on which runs stall. */
function testTool(group: Periods, total: Periods): number | undefined {
  const [before, after] = (['before', 'after'] as const).map((period) => ({
    stopCount: group[period].stopCount,
    runCount: total[period].stopCount,
  })) as [RateSample, RateSample];
  const evidence = computeRiseEvidence(after, before);
  if (evidence > MIN_CONTRAST_EVIDENCE) return evidence;
  const isSoleTool =
    !(getRate(before) < MIN_SOLE_TOOL_SHARE) &&
    getRate(after) >= MIN_SOLE_TOOL_SHARE &&
    computeLogLikelihoodRatio(addSamples(before, after), MIN_SHARE) > MIN_CONTRAST_EVIDENCE;
  // It ranks last, because any other change would also show as stalls on it.
  return isSoleTool ? Number.NEGATIVE_INFINITY : undefined;
}

/** Undefined unless the value accounts for most of the rise, and explains it better than a uniform rise does. */
function testValue(rise: Rise, dimension: Dimension, value: string): Candidate | undefined {
  const { runs, minIndex, onset } = rise;
  const samples = selectSamples(runs, dimension, value);
  const toCandidate = (index: number, evidence: number | undefined): Candidate | undefined => {
    const share = Math.min(computeShare(splitAt(samples, index), splitAt(runs, index)), 1);
    return evidence !== undefined && share > MIN_SHARE ? { dimension, value, share, index, evidence } : undefined;
  };
  const ownOnset = findChangePoint(samples, minIndex);
  const exclusiveEvidence = ownOnset.evidence - onset.evidence;
  const [group, total] = [splitAt(samples, onset.index), splitAt(runs, onset.index)];
  // A group with a high baseline rate fits a rise better than all runs pooled, even if the others rose as well.
  const restEvidence = computeRiseEvidence(
    subtractSamples(total.after, group.after),
    subtractSamples(total.before, group.before),
  );
  if (exclusiveEvidence > MIN_EXCLUSIVE_EVIDENCE && (dimension === 'tool' || restEvidence < MIN_ONSET_EVIDENCE)) {
    return toCandidate(ownOnset.index, exclusiveEvidence);
  }
  if (dimension === 'tool') return toCandidate(onset.index, testTool(group, total));
  const contrastEvidence = computeContrastEvidence(group, total);
  const hasContrast = contrastEvidence > MIN_CONTRAST_EVIDENCE;
  return toCandidate(onset.index, hasContrast ? contrastEvidence : testRollout(rise, dimension, group, total));
}

/**
 * The index of the run, at least `minIndex`, at which the chronological `runs` began to stop more often, and the values
 * that account for most of the increase. The most likely comes first. There is at most one tool, and one service
 * version, model or tenant unless several changed together. Undefined if the runs show no rise.
 */
export function* attributeRise(
  runs: readonly AttributedRun[],
  minIndex: number,
): Task<{ onsetIndex: number; causes: Cause[] } | undefined> {
  const onset = findChangePoint(runs, minIndex);
  if (onset.evidence < MIN_ONSET_EVIDENCE) return undefined;
  const stops = runs.slice(onset.index).filter((run) => run.stopCount > 0);
  const candidates: Candidate[] = [];
  for (const dimension of DIMENSIONS) {
    const values = stops.flatMap((run) => run.values[dimension]);
    for (const [value, { length }] of Map.groupBy(values, (each) => each)) {
      const candidate =
        length >= MIN_STOP_SHARE * stops.length && testValue({ runs, minIndex, onset }, dimension, value);
      if (candidate) candidates.push(candidate);
      yield;
    }
  }
  candidates.sort((a, b) => b.evidence - a.evidence || b.share - a.share);
  const bestTool = candidates.find(({ dimension }) => dimension === 'tool');
  const bestOther = candidates.find(({ dimension }) => dimension !== 'tool');
  const causes = candidates
    .filter((candidate) =>
      candidate.dimension === 'tool'
        ? candidate === bestTool
        : candidate.evidence > (bestOther as Candidate).evidence - MAX_TIE_EVIDENCE,
    )
    .map(({ dimension, value, share }) => ({ dimension, value, share }));
  return { onsetIndex: candidates[0]?.index ?? onset.index, causes };
}
