import type { StallKind } from '@loopledger/ledger';
import { NO_TOOL } from '../model/classify-run.ts';
import { isOversized } from '../model/count-run.ts';
import type { ListedRun } from '../model/listed-run.ts';
import type { TurnRecord } from '../model/run-record.ts';
import type { CostStatistics, StallCostStatistics } from './cost-stats.ts';
import type { KeyMetrics, RunStatistics } from './statistics.ts';

/** The placeholder for a statistic without data. */
export const NONE = '-';

export function formatCount(value: number | null): string {
  return value === null ? NONE : String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export const formatQuantity = (value: number, noun: string): string =>
  `${formatCount(value)} ${noun}${value === 1 ? '' : 's'}`;

export function formatPercent(share: number | null): string {
  if (share === null) return NONE;
  if (share > 0 && share < 0.0005) return '<0.1%';
  return `${(100 * share).toFixed(share === 0 || share === 1 ? 0 : 1)}%`;
}

export function formatBytes(value: number | null): string {
  if (value === null) return NONE;
  if (value < 1024) return `${Math.round(value)} B`;
  return value < 2 ** 20 ? `${Math.round(value / 1024)} KiB` : `${(value / 2 ** 20).toFixed(1)} MiB`;
}

export const formatMeanSteps = (metrics: KeyMetrics): string => metrics.steps_per_success.mean?.toFixed(1) ?? NONE;

export const STALL_MEANINGS: Record<StallKind, string> = {
  repeat: 'made the same call and got the same result',
  oscillation: 'alternated between the same calls',
  revisit: 'returned to an earlier state',
  'no-progress': 'changed nothing and learned nothing',
};

export const formatStopReason = (run: ListedRun): string =>
  run.stop_reason === 'continue' ? 'running' : `${run.stop_reason}${run.inferred ? ' (inferred)' : ''}`;

/** Describes the latest stall. */
export function formatProgress({ stalls, stalled, judged }: ListedRun): string {
  const stall = stalls.at(-1);
  if (!stall) return judged ? 'no stall' : 'not judged';
  const count = stalls.length > 1 ? `${stalls.length} stalls, last: ` : '';
  const recovery = stall.recovered_at_iteration === null ? '' : `, recovered at ${stall.recovered_at_iteration}`;
  return `${count}${stall.kind} from turn ${stall.since_iteration}${recovery}${recovery && stalled ? ', stalled again' : ''}`;
}

export const getLatestStallTools = (run: ListedRun): string[] => run.stalls.at(-1)?.tools ?? [];

export const formatToolName = (tool: string): string => (tool === NO_TOOL ? '(no tool call)' : tool);

const CENTS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
const SIGNIFICANT_DIGITS = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  maximumSignificantDigits: 2,
});

/** An amount above 0 never rounds to $0.00. */
export function formatDollars(dollars: number | null, isLowerBound = false): string {
  if (dollars === null) return 'unknown';
  return `${isLowerBound ? '≥ ' : ''}${(dollars > 0 && dollars < 0.095 ? SIGNIFICANT_DIGITS : CENTS).format(dollars)}`;
}

export const formatStallCost = (statistics: StallCostStatistics): string =>
  formatDollars(statistics.stall_cost_usd, statistics.unpriced_stall_turns > 0);

export const formatTotalCost = (statistics: CostStatistics): string =>
  formatDollars(statistics.cost_usd, statistics.unpriced_runs > 0);

/** The recommended action for each kind of budget stop. */
export const BUDGET_STOP_KINDS: Record<keyof RunStatistics['budget_stop_split'], { label: string; advice: string }> = {
  stalled: { label: 'stalled', advice: 'fix the tool or validator' },
  progressing: { label: 'still progressing', advice: 'raise the budget' },
  unjudged: { label: 'not judged', advice: 'the spans do not show progress' },
};

/** Escapes the characters that would move a cursor, reorder text or hide in it. */
export const escapeControlCharacters = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const formatGateDecision = (turn: TurnRecord): string => (turn.allowed_next ? 'allowed' : 'refused');

export const formatExplanation = (turn: TurnRecord): string =>
  turn.explanation ?? (turn.repeats_iteration === null ? '' : `repeats turn ${turn.repeats_iteration}`);

export function formatToolCalls(turn: TurnRecord): string {
  const callCounts = new Map<string, number>();
  for (const { tool, failed, result_bytes } of turn.calls) {
    const call = `${tool}${failed ? ' (failed)' : ''}${isOversized(result_bytes) ? ` (${formatBytes(result_bytes)})` : ''}`;
    callCounts.set(call, (callCounts.get(call) ?? 0) + 1);
  }
  return Array.from(callCounts, ([call, count]) => (count > 1 ? `${call} ×${count}` : call)).join(', ');
}

/** The entries of a YAML flow mapping. */
export const formatBudget = (budget: Record<string, number>): string =>
  Object.entries(budget)
    .map(([key, value]) => `${key}: ${value}`)
    .join(', ');
