import { CLASS, METRICS } from '../metrics.ts';
import { buildClassIncrease } from './counts.ts';
import { buildAlert, buildClassQuery, DECLARE_CLASS_MATCHERS, type Rule, THIS_CLASS } from './rule.ts';

const WINDOWS = ['40m', '5h', '1d'];
const HISTORY = '7d';
const MIN_RUN_COUNT = 20;
const MIN_RATIO = 1.5;
const MIN_ADDED_STEP_COUNT = 1;
const MIN_STANDARD_ERROR_COUNT = 3.5;

/** The suffixes of the histogram's series. */
const SOURCES = { steps: 'sum', runs: 'count' } as const;
type Quantity = keyof typeof SOURCES;

const MEAN = 'loop:successful_steps:mean';
const BASELINE_MEAN = 'loop:successful_steps:baseline_mean';
const getSeries = (quantity: Quantity): string => `loop:successful_${quantity}:increase`;
const buildBaseline = (quantity: Quantity): string =>
  `(${getSeries(quantity)}${HISTORY}\n  - on (${CLASS}) group_right () ${getSeries(quantity)})`;

const buildIncreaseRules = (window: string): Rule[] =>
  (['steps', 'runs'] as const).map((quantity) => ({
    comment: `${quantity === 'steps' ? 'The steps' : 'The number'} of successful runs in the last ${window}, by task class.`,
    record: getSeries(quantity) + (window === HISTORY ? window : ''),
    expr: buildClassIncrease(`${METRICS.iterations.name}_${SOURCES[quantity]}{stop_reason="success"}`, window),
    labels: window === HISTORY ? undefined : { window },
  }));

export const STEP_RULES: Rule[] = [
  ...[...WINDOWS, HISTORY].flatMap(buildIncreaseRules),
  {
    comment: `Steps per successful run in each window that has at least ${MIN_RUN_COUNT} runs.`,
    record: MEAN,
    expr: `${getSeries('steps')} / (${getSeries('runs')} >= ${MIN_RUN_COUNT})`,
  },
  {
    comment: 'The same for the week before each window.',
    record: BASELINE_MEAN,
    expr: `${buildBaseline('steps')}\n/ (${buildBaseline('runs')} >= ${MIN_RUN_COUNT})`,
  },
  buildAlert({
    name: 'LoopStepsPerSuccessRegressed',
    comment: `The mean is ${MIN_RATIO} times the baseline's, ${MIN_ADDED_STEP_COUNT} step more, and ${MIN_STANDARD_ERROR_COUNT} standard errors above it, assuming a standard deviation equal to the mean. It resolves when the last ${WINDOWS[0]} are halfway back.`,
    severity: 'warning',
    expr: `max by (${CLASS}) (
  ${MEAN} >= ${MIN_RATIO} * ${BASELINE_MEAN}
  >= ${BASELINE_MEAN} + ${MIN_ADDED_STEP_COUNT}
  and ln(${MEAN} / ${BASELINE_MEAN})
  > ${MIN_STANDARD_ERROR_COUNT} * sqrt(1 / ${getSeries('runs')} + 1 / ${buildBaseline('runs')})
)
unless on (${CLASS}) ${MEAN}{window="${WINDOWS[0]}"}
  < on (${CLASS})
  ${(1 + MIN_RATIO) / 2} * min by (${CLASS}) (${BASELINE_MEAN})`,
    pendingMinutes: 10,
    keepFiringMinutes: 30,
    summary: 'Successful runs need more steps than they used to.',
    description: `${DECLARE_CLASS_MATCHERS}Successful runs of ${THIS_CLASS} take {{ printf "%.1f" $value }} steps on average, against {{ ${buildClassQuery(`min(${BASELINE_MEAN}{%[1]s})`)} | value | printf "%.1f" }} before.`,
    runFilter: { stop_reason: 'success' },
  }),
];
