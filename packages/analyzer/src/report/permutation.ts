import { countSamples, type Histogram, sumSamples } from './histogram.ts';

/** Two samples of comparable runs. Values are shuffled within a stratum, never between strata. */
export interface Stratum {
  before: Histogram;
  after: Histogram;
}

/** Shuffling ends once this many shuffles match the observed rise (Besag and Clifford's sequential test). */
const MAX_MATCH_COUNT = 50;

/** Park and Miller's generator: the same samples always get the same verdict. */
export function createSeededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const logFactorials = [0];

function computeLogBinomial(n: number, k: number): number {
  for (let next = logFactorials.length; next <= n; next++) {
    logFactorials.push((logFactorials[next - 1] as number) + Math.log(next));
  }
  return (logFactorials[n] as number) - (logFactorials[k] as number) - (logFactorials[n - k] as number);
}

/** How many of `marked` runs are among `draws` out of `all`. Inverts the distribution outwards from its mode. */
function sampleHypergeometric(all: number, marked: number, draws: number, uniform: number): number {
  const others = all - marked;
  const mode = Math.floor(((draws + 1) * (marked + 1)) / (all + 2));
  let up = Math.exp(
    computeLogBinomial(marked, mode) + computeLogBinomial(others, draws - mode) - computeLogBinomial(all, draws),
  );
  let down = up;
  let remaining = uniform - up;
  for (let high = mode, low = mode; remaining > 0 && up + down > 1e-15; high++, low--) {
    up *= ((marked - high) * (draws - high)) / ((high + 1) * (others - draws + high + 1));
    remaining -= up;
    if (remaining <= 0) return high + 1;
    down *= (low * (others - draws + low)) / ((marked - low + 1) * (draws - low + 1));
    remaining -= down;
    if (remaining <= 0) return low - 1;
  }
  return mode;
}

function poolSamples({ before, after }: Stratum): Histogram {
  const pooled = new Map(before);
  for (const [value, runs] of after) pooled.set(value, (pooled.get(value) ?? 0) + runs);
  return [...pooled];
}

/**
 * The probability that the `after` values would add up to as much under random assignment to the samples.
 * It assumes no distribution, and works on counts, so a million runs cost little more than a hundred.
 */
export function runPermutationTest(strata: Stratum[], shuffleCount: number): number {
  const random = createSeededRandom(20_270_104);
  const observed = strata.reduce((sum, { after }) => sum + sumSamples(after), 0);
  const pools = strata.map((stratum) => ({
    values: poolSamples(stratum),
    drawCount: countSamples(stratum.after),
    runs: countSamples(stratum.before) + countSamples(stratum.after),
  }));
  let matches = 0;
  for (let shuffle = 1; shuffle <= shuffleCount; shuffle++) {
    let sum = 0;
    for (let { values, drawCount, runs } of pools) {
      for (const [value, marked] of values) {
        const drawn = sampleHypergeometric(runs, marked, drawCount, random());
        sum += drawn * value;
        runs -= marked;
        drawCount -= drawn;
      }
    }
    // Ties count, also those that rounding has separated.
    if (sum >= observed * (1 - 1e-12) && ++matches === MAX_MATCH_COUNT) return matches / shuffle;
  }
  return (matches + 1) / (shuffleCount + 1);
}
