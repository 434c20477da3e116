import { getEnumVariable, getEnvironmentVariable } from '../common/environment.ts';
import { warnOnce } from '../common/log.ts';

/** The share of traces that `OTEL_TRACES_SAMPLER` keeps, or undefined if it names no known sampler. */
export function getSamplingRatio(): number | undefined {
  const name = getEnumVariable('OTEL_TRACES_SAMPLER');
  switch (name?.replace(/^parentbased_/, '')) {
    case undefined:
      return undefined;
    case 'always_on':
      return 1;
    case 'always_off':
      return 0;
    case 'traceidratio': {
      const ratio = Number(getEnvironmentVariable('OTEL_TRACES_SAMPLER_ARG'));
      return ratio >= 0 && ratio <= 1 ? ratio : 1;
    }
    default:
      warnOnce(`OTEL_TRACES_SAMPLER=${name} is not known to this package, so it exports every run.`);
      return undefined;
  }
}

/** Decides by the last 32 bits of `traceId`, which W3C Trace Context requires to be random. */
export const isTraceSampled = (traceId: string, ratio: number): boolean =>
  Number.parseInt(traceId.slice(-8), 16) < ratio * 2 ** 32;

/** A `ratio` of 0 switches export off, which misleads nobody. */
export function warnOfSampling(ratio: number): void {
  if (ratio === 0) return;
  warnOnce(
    'OTEL_TRACES_SAMPLER drops runs, so the analyzer counts only a sample. Set LOOPLEDGER_ENDPOINT to send it every run.',
  );
}
