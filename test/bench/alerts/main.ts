import { createDayOverDayDetector, createShippedDetector, createThresholdDetector } from './detectors.ts';
import { CELLS, type Cell, type Outcome, runTrials, type Setup, SHAPES } from './experiments.ts';
import { DAY, HOUR } from './traffic.ts';

const WEEK = 7 * DAY;
const MONTH = 30 * DAY;
const FOREVER = Number.POSITIVE_INFINITY;
const DELAY_TARGETS: Record<number, number> = { 20: 6 * HOUR, 200: 45, 2000: 10 };

type Measure = (outcomes: Outcome[], setup: Setup) => number;
const computeMean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const computeMedian = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

const measureAlarmCount: Measure = (outcomes) => computeMean(outcomes.map((outcome) => outcome.alarmCount));
const measureDelay: Measure = (outcomes) => computeMedian(outcomes.map((outcome) => outcome.delayMinutes));
const measureAlarmedPercent: Measure = (outcomes) =>
  100 * computeMean(outcomes.map((outcome) => Math.sign(outcome.alarmCount)));
const measureFiringPercent: Measure = (outcomes, { durationMinutes }) =>
  (100 * computeMean(outcomes.map((outcome) => outcome.firingMinutes))) / durationMinutes;
const measureResolutionDelay: Measure = (outcomes, { riseMinutes = 0 }) =>
  computeMedian(outcomes.map((outcome) => outcome.lastFiringMinute - riseMinutes));

type Column = (cell: Cell) => number;

function createColumn(
  measure: Measure,
  trialCount: number,
  setup: Omit<Setup, 'cell'>,
  createDetector = createShippedDetector,
): Column {
  return (cell) => measure(runTrials({ cell, ...setup }, trialCount, createDetector), { cell, ...setup });
}

function printTable(title: string, columns: Record<string, Column>): Record<string, number>[] {
  const formatValue = (value: number) =>
    Number.isFinite(value) ? Number(value.toFixed(value < 10 ? 2 : 0)) : 'missed';
  const printRow = (cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`);
  const headings = ['Runs an hour', 'Base rate', ...Object.keys(columns)];
  console.log(`\n${title}\n`);
  printRow(headings);
  printRow(headings.map(() => '---:'));
  return CELLS.map((cell) => {
    const row = Object.fromEntries(Object.entries(columns).map(([heading, measure]) => [heading, measure(cell)]));
    printRow([cell.runsPerHour, `${cell.baseRate * 100}%`, ...Object.values(row).map(formatValue)]);
    return row;
  });
}

const month = { historyMinutes: WEEK, durationMinutes: MONTH };
const rise = { historyMinutes: WEEK, durationMinutes: DAY, riseMinutes: FOREVER };
const incident = { historyMinutes: 2 * DAY, durationMinutes: 2 * DAY, riseMinutes: 12 * HOUR };
const createRetryColumn = (retryMinutes: number) =>
  createColumn(measureAlarmedPercent, 200, { historyMinutes: 2 * DAY, durationMinutes: DAY, retryMinutes });

const falseAlarms = printTable('False alarms a month', {
  Shipped: createColumn(measureAlarmCount, 200, month),
  'Above 10%': createColumn(measureAlarmCount, 20, month, createThresholdDetector),
  'Above 10%: % of time firing': createColumn(measureFiringPercent, 20, month, createThresholdDetector),
  'Twice yesterday': createColumn(measureAlarmCount, 20, month, createDayOverDayDetector),
});
const delays = printTable('Median minutes to fire, after a rise to three times the base and at least 15%', {
  Shipped: createColumn(measureDelay, 400, rise),
  Target: ({ runsPerHour }) => DELAY_TARGETS[runsPerHour],
  'Above 10%': createColumn(measureDelay, 100, rise, createThresholdDetector),
  'Twice yesterday': createColumn(measureDelay, 100, rise, createDayOverDayDetector),
});
printTable('Shipped: uneven traffic', {
  'Daily cycle: false alarms a month': createColumn(measureAlarmCount, 60, { ...month, shape: SHAPES.dailyCycle }),
  'Idle nights: false alarms a month': createColumn(measureAlarmCount, 60, { ...month, shape: SHAPES.idleNights }),
  'Rate cycles too: alarms a month': createColumn(measureAlarmCount, 60, { ...month, shape: SHAPES.dailyRateCycle }),
  'Minutes to fire after an idle night': createColumn(measureDelay, 100, { ...rise, shape: SHAPES.idleNights }),
});
printTable('Shipped: a new install', {
  '% with a false alarm in the first day': createColumn(measureAlarmedPercent, 400, {
    historyMinutes: 0,
    durationMinutes: DAY,
  }),
  'Minutes to fire, with a past of 1 hour': createColumn(measureDelay, 200, { ...rise, historyMinutes: HOUR }),
  '6 hours': createColumn(measureDelay, 200, { ...rise, historyMinutes: 6 * HOUR }),
  '1 day': createColumn(measureDelay, 200, { ...rise, historyMinutes: DAY }),
});
printTable('Shipped: % of retry bursts (one task, 20 more capped runs) with an alarm within a day', {
  'In 5 minutes': createRetryColumn(5),
  'In 20 minutes': createRetryColumn(20),
  'In 40 minutes': createRetryColumn(40),
});
printTable('Shipped: long rises', {
  '12 hours: alarms': createColumn(measureAlarmCount, 100, incident),
  '12 hours: minutes to clear': createColumn(measureResolutionDelay, 100, incident),
  '30 days: % of time firing': createColumn(measureFiringPercent, 20, { ...month, riseMinutes: FOREVER }),
  '30 days: alarms': createColumn(measureAlarmCount, 20, { ...month, riseMinutes: FOREVER }),
});

const isMet = falseAlarms.every((row) => row.Shipped <= 1) && delays.every((row) => row.Shipped <= row.Target);
console.log(
  `\nAt most one false alarm a month, and the delay within its target, in every cell: ${isMet ? 'met' : 'NOT met'}`,
);
