/** PromQL for a number of runs, and for the share of them that are of some kind. */
export interface Share {
  readonly runs: string;
  readonly rate: string;
}

/** The log-likelihood ratio of a share's own rate against `expectedRate`. The term 1e-12 makes `0 * ln(0)` zero. */
export function buildLogLikelihoodRatio({ runs, rate }: Share, expectedRate: string): string {
  return `${runs} * (
  ${rate}
  * ln((${rate} + 1e-12) / ${expectedRate})
  + (1 - ${rate})
  * ln((1 - ${rate} + 1e-12) / (1 - ${expectedRate}))
)`;
}

/** The rate of two shares taken together, where `current` is the higher. */
export function buildPooledRate(current: Share, baseline: Share): string {
  return `((${current.rate} > ${baseline.rate}) * ${current.runs}
  + ${baseline.rate} * ${baseline.runs})
/ (${current.runs} + ${baseline.runs})`;
}

/** Selects the rates that are more than three standard errors above `limit`. */
export function selectRatesAbove({ runs, rate }: Share, limit: number): string {
  return `${rate}\n  > ${limit} + 3 * sqrt(${limit} * (1 - ${limit}) / ${runs})`;
}

/** Selects the rates that are more than one standard error below `limit`. */
export function selectRatesBelow({ runs, rate }: Share, limit: number): string {
  return `${rate}\n  < ${limit} - sqrt(${limit} * (1 - ${limit}) / ${runs})`;
}
