import { CLASS, METRICS, RATED, RISE, RISE_WINDOWS, withOriginalLabels } from '../metrics.ts';
import { formatDuration, indentLines, joinWithOr, type RecordingRule } from './rule.ts';

const HISTORY = formatDuration(RISE.historyMinutes);
const COUNTER = METRICS.runs.name;

/** Finished runs by task class, `stop_reason` and `window`, summed over replicas. */
export const RUNS = 'loop:runs:increase';
/** The same without `stop_reason`, of the runs that count in the budget-stop rate. */
export const RATED_RUNS = 'loop:rated_runs:increase';
/** Finished runs by task class and `stop_reason` in all the history that baselines use. */
export const PAST_RUNS = `${RUNS}${HISTORY}`;

const RESTORED = 'loop:runs:restored';
const REPLICA_CLASS = `job, instance, ${CLASS}`;
/** After a true reset, the first sample is below this share of the earlier count plus `runCount`. */
const MAX_COUNT_AFTER_RESET = { share: 0.01, runCount: 5 };

export const sumByClass = (expr: string, labels = CLASS): string =>
  `sum by (${labels}) (${withOriginalLabels(`\n${indentLines(expr)}`, '\n  ')})`;

/** `increase` takes a fall for a reset to zero, and so adds a restored counter's whole value. */
function buildRestoredIncrease(counter: string, window: string): string {
  return `${counter} - min_over_time(${counter}[${window}])
and on (${REPLICA_CLASS}) present_over_time(${RESTORED}[${window}])`;
}

/** The increase of a run counter by task class. */
export const buildClassIncrease = (counter: string, window: string, labels = CLASS): string =>
  sumByClass(joinWithOr([buildRestoredIncrease(counter, window), `increase(${counter}[${window}])`]), labels);

/**
 * `increase` misses the first sample of a series. A series that appeared in the window, while others of its task class
 * and replica were already being scraped, started from zero: its value is its increase.
 */
function buildNewSeriesIncrease(window: string): string {
  return `(${COUNTER} unless last_over_time(${COUNTER}[1h] offset ${window}))
and ignoring (stop_reason) ${COUNTER} offset ${window}`;
}

function buildRestoredRule(): RecordingRule {
  const [after, before] = [`min_over_time(${COUNTER}[5m])`, `last_over_time(${COUNTER}[1d] offset 5m)`];
  const { share, runCount } = MAX_COUNT_AFTER_RESET;
  return {
    comment: `Present for 5 minutes after a replica's counters fall to well above zero (over ${100 * share}% of their earlier value, plus ${runCount} runs), as they do when a snapshot of its store is restored. While a window contains such a fall, the rules count from the window's lowest sample, because increase() would add the whole restored value.`,
    record: RESTORED,
    expr: `sum by (${REPLICA_CLASS}) (
  ${after} < ${before}
  or ${after} and resets(${COUNTER}[5m]) > 0
)
> ${runCount} + ${share} * sum by (${REPLICA_CLASS}) (${before})`,
  };
}

/** These read the raw counter, so that history from before the rules were loaded counts too. */
export const COUNT_RULES: RecordingRule[] = [
  buildRestoredRule(),
  {
    comment: `Finished runs by task class and stop reason in the last ${HISTORY}, from which baselines are taken.`,
    record: PAST_RUNS,
    expr: buildClassIncrease(COUNTER, HISTORY, `${CLASS}, stop_reason`),
  },
  ...RISE_WINDOWS.map(({ minutes }) => formatDuration(minutes)).map((window) => ({
    comment: `Finished runs by task class and stop reason in the last ${window}: of a restored counter, of a series that first appeared in the window, or else by increase().`,
    record: RUNS,
    expr: sumByClass(
      joinWithOr([
        buildRestoredIncrease(COUNTER, window),
        buildNewSeriesIncrease(window),
        `increase(${COUNTER}[${window}])`,
      ]),
      `${CLASS}, stop_reason`,
    ),
    labels: { window },
  })),
  {
    comment: 'The denominator of the stop rates: finished runs except pauses and unknown endings.',
    record: RATED_RUNS,
    expr: `sum without (stop_reason) (${RUNS}{${RATED}})`,
  },
];
