/** How many runs had each value, in ascending order of value. */
export type Histogram = [value: number, runs: number][];

export const countSamples = (histogram: Histogram): number => histogram.reduce((sum, [, runs]) => sum + runs, 0);

export const sumSamples = (histogram: Histogram): number =>
  histogram.reduce((sum, [value, runs]) => sum + value * runs, 0);

/** By nearest rank, so it is a value that some run had. Null without runs. */
export function computePercentile(histogram: Histogram, percent: number): number | null {
  let remaining = Math.ceil((countSamples(histogram) * percent) / 100);
  for (const [value, runs] of histogram) {
    remaining -= runs;
    if (remaining <= 0) return value;
  }
  return null;
}
