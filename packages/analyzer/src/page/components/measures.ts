import { formatCount, formatMeanSteps, formatPercent } from '../../report/format.ts';
import type { KeyMetrics } from '../../report/statistics.ts';
import type { Rise } from '../../report/trend.ts';

/** One of the three numbers, as cards, charts and table cells show it. */
export interface Measure {
  title: string;
  /** Its name in `rising`, and the mean that the rise is measured by. */
  rise?: { name: Rise['rising'][number]; formatMean(metrics: KeyMetrics): string };
  color: string;
  formatValue(metrics: KeyMetrics): string;
  formatDetail(metrics: KeyMetrics): string;
  /** The qualifier that is always shown with the value. */
  formatCaveat(metrics: KeyMetrics): string;
  /** The first is the value; any second is drawn dashed. */
  lines: ((metrics: KeyMetrics) => number | null)[];
  formatTick(value: number): string;
  /** The lower bound of the axis maximum, so that noise around zero looks small. */
  minAxisMax: number;
}

export const MEASURES: Measure[] = [
  {
    title: 'Budget-stop rate',
    rise: { name: 'budget_stop_rate', formatMean: (metrics) => formatPercent(metrics.budget_stop_rate) },
    color: 'budget',
    formatValue: (metrics) => formatPercent(metrics.budget_stop_rate),
    formatDetail: (metrics) => `${formatCount(metrics.budget_stops)} of ${formatCount(metrics.rated_runs)} runs`,
    formatCaveat: (metrics) => `${formatPercent(metrics.unknown_share)} unknown`,
    lines: [(metrics) => metrics.budget_stop_rate],
    formatTick: (share) => `${Number((100 * share).toFixed(1))}%`,
    minAxisMax: 0.1,
  },
  {
    title: 'Steps per successful run',
    rise: { name: 'steps_per_success', formatMean: formatMeanSteps },
    color: 'good',
    formatValue: (metrics) => formatCount(metrics.steps_per_success.median),
    formatDetail: (metrics) => `median of ${formatCount(metrics.steps_per_success.runs)} runs`,
    formatCaveat: (metrics) => `p95 ${formatCount(metrics.steps_per_success.p95)}`,
    lines: [(metrics) => metrics.steps_per_success.median, (metrics) => metrics.steps_per_success.p95],
    formatTick: String,
    minAxisMax: 4,
  },
  {
    title: 'Stalled runs',
    color: 'stall',
    formatValue: (metrics) => formatCount(metrics.stalled_runs),
    formatDetail: (metrics) => `of ${formatCount(metrics.runs)} runs`,
    formatCaveat: (metrics) => `${formatPercent(metrics.unjudged_share)} not judged`,
    lines: [(metrics) => (metrics.runs > 0 ? metrics.stalled_runs : null)],
    formatTick: formatCount,
    minAxisMax: 4,
  },
];
