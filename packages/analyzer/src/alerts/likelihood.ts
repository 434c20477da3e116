/** `stopCount` of `runCount` runs had the stop reason under test. */
export interface RateSample {
  readonly stopCount: number;
  readonly runCount: number;
}

export const EMPTY_SAMPLE: RateSample = { stopCount: 0, runCount: 0 };

export const getRate = ({ stopCount, runCount }: RateSample): number => stopCount / runCount;

export const addSamples = (a: RateSample, b: RateSample): RateSample => ({
  stopCount: a.stopCount + b.stopCount,
  runCount: a.runCount + b.runCount,
});

export const subtractSamples = (a: RateSample, b: RateSample): RateSample => ({
  stopCount: a.stopCount - b.stopCount,
  runCount: a.runCount - b.runCount,
});

const computeTerm = (observed: number, expected: number): number =>
  observed > 0 ? observed * Math.log(observed / expected) : 0;

/** The binomial log-likelihood ratio of the sample's own rate against `expectedRate`. */
export function computeLogLikelihoodRatio({ stopCount, runCount }: RateSample, expectedRate: number): number {
  return (
    computeTerm(stopCount, runCount * expectedRate) + computeTerm(runCount - stopCount, runCount * (1 - expectedRate))
  );
}

/** The log-likelihood ratio of two rates against one pooled rate. Zero unless `current` has the higher rate. */
export function computeRiseEvidence(current: RateSample, baseline: RateSample): number {
  if (!(getRate(current) > getRate(baseline))) return 0;
  const pooledRate = getRate(addSamples(current, baseline));
  return computeLogLikelihoodRatio(current, pooledRate) + computeLogLikelihoodRatio(baseline, pooledRate);
}

export const sumSamples = (samples: readonly RateSample[]): RateSample => samples.reduce(addSamples, EMPTY_SAMPLE);

/** For each index of the chronological `samples`, the evidence that the rate is higher from there on than before. */
export function computeSplitEvidence(samples: readonly RateSample[]): number[] {
  const total = sumSamples(samples);
  let before = EMPTY_SAMPLE;
  return samples.map((sample) => {
    const evidence = computeRiseEvidence(subtractSamples(total, before), before);
    before = addSamples(before, sample);
    return evidence;
  });
}

export interface ChangePoint {
  readonly index: number;
  readonly evidence: number;
}

/** The most likely index, at least `minIndex`, of a rise in `samples`. Without a rise, it is the last, with evidence 0. */
export function findChangePoint(samples: readonly RateSample[], minIndex: number): ChangePoint {
  let best = { index: samples.length - 1, evidence: 0 };
  for (const [index, evidence] of computeSplitEvidence(samples).entries()) {
    if (index >= minIndex && evidence > best.evidence && samples[index]?.stopCount) best = { index, evidence };
  }
  return best;
}
