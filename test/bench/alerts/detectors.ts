import { getRate } from '../../../packages/analyzer/src/alerts/likelihood.ts';
import {
  evaluateRise,
  type RiseCounters,
  type RiseState,
  sampleWindow,
} from '../../../packages/analyzer/src/alerts/rise.ts';
import { type Counters, DAY, HOUR } from './traffic.ts';

/** Whether an alert fires. Call it once for each minute, in order. */
export type Detector = (minute: number) => boolean;

const toRiseCounters = ({ capped, other }: Counters): RiseCounters => ({
  stops: (minute) => capped[Math.max(0, minute)],
  others: (minute) => other[Math.max(0, minute)],
});

/** The analyzer's rise test. test/stack/alerts/parity.test.ts compares it with the Prometheus rules minute by minute. */
export function createShippedDetector(counters: Counters): Detector {
  const riseCounters = toRiseCounters(counters);
  let state: RiseState | undefined;
  return (minute) => {
    ({ state } = evaluateRise(riseCounters, minute, state));
    return state?.isFiring ?? false;
  };
}

/** The rate of the last 30 minutes is above 10%. */
export function createThresholdDetector(counters: Counters): Detector {
  const riseCounters = toRiseCounters(counters);
  return (minute) => getRate(sampleWindow(riseCounters, minute, 30)) > 0.1;
}

/** The rate of the last hour is more than twice that of the 24 hours before it. */
export function createDayOverDayDetector(counters: Counters): Detector {
  const riseCounters = toRiseCounters(counters);
  return (minute) =>
    getRate(sampleWindow(riseCounters, minute, HOUR)) > 2 * getRate(sampleWindow(riseCounters, minute - HOUR, DAY));
}
