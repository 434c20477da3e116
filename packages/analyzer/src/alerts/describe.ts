import { escapeControlCharacters, formatCount, formatPercent, formatQuantity } from '../report/format.ts';
import type { AlertRecord, Cause, ClassLabels, Diagnosis } from '../store/alert-record.ts';
import { RISE_ALERTS } from './parameters.ts';

const MAX_NAME_LENGTH = 100;

const DIMENSION_NAMES: Record<Cause['dimension'], string> = {
  tool: 'tool',
  service_version: 'service version',
  model: 'model',
  tenant: 'tenant',
};

/** A name from a span, as one line of bounded length. */
function formatName(name: string): string {
  const text = escapeControlCharacters(name);
  return (text.length > MAX_NAME_LENGTH ? `${text.slice(0, MAX_NAME_LENGTH)}…` : text).toWellFormed();
}

export const formatTaskClass = ({ service, environment, task_class }: ClassLabels): string =>
  `${formatName(task_class)} (${[service, environment].filter(Boolean).map(formatName).join(', ')})`;

const formatWindow = (minutes: number): string =>
  minutes % 60 === 0 ? formatQuantity(minutes / 60, 'hour') : formatQuantity(minutes, 'minute');

/** What was measured, against its baseline. */
export function describeMeasurement(alert: AlertRecord): string {
  const { value, baseline, window_minutes } = alert.measurement;
  const [taskClass, window] = [formatTaskClass(alert), formatWindow(window_minutes)];
  const rise = RISE_ALERTS.find(({ name }) => name === alert.name);
  if (rise) {
    return `${formatPercent(value)} of the runs of ${taskClass} ${rise.outcome} in ${window}, against ${formatPercent(baseline)} before.`;
  }
  return alert.name === 'LoopRunsStalled'
    ? `${taskClass} has ${formatQuantity(value, 'stalled run')} still running, against a median of ${formatCount(baseline)}.`
    : `${taskClass} finished ${formatQuantity(value, 'run')} in ${window}, against a peak of ${formatCount(baseline)} in the past week.`;
}

export function describeCauses(causes: readonly Cause[]): string {
  if (causes.length === 0) return 'No single tool, service version, model or tenant stands out so far.';
  return causes
    .map(
      ({ dimension, value, share }) =>
        `The ${DIMENSION_NAMES[dimension]} ${formatName(value)} accounts for ${Math.round(100 * share)}% of the increase.`,
    )
    .join(' ');
}

/** Whether a larger budget would help. */
function describeStopSplit({ stalled, progressing, unjudged }: Diagnosis['stop_split']): string {
  const getPercent = (count: number) => `${Math.round((100 * count) / (stalled + progressing + unjudged))}%`;
  if (unjudged > stalled + progressing) return `${getPercent(unjudged)} of the capped runs could not be judged.`;
  return stalled >= progressing
    ? `${getPercent(stalled)} of the capped runs were stalled: a larger budget will not help them.`
    : `${getPercent(progressing)} of the capped runs were still progressing: the budget is too small for them.`;
}

/** The text of a notification. */
export function describeAlert(alert: AlertRecord): string {
  const { diagnosis } = alert;
  if (!diagnosis) return describeMeasurement(alert);
  const onset = new Date(diagnosis.onset_at).toISOString().slice(0, 16).replace('T', ' ');
  const sentences = [describeMeasurement(alert), `The rise began at ${onset} UTC.`, describeCauses(diagnosis.causes)];
  if (alert.name === 'LoopBudgetStopRateRising') sentences.push(describeStopSplit(diagnosis.stop_split));
  return sentences.join(' ');
}
