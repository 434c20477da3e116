import type { ListedRun } from '../model/listed-run.ts';
import type { StallInterval } from '../model/stalls.ts';
import { BUDGET_STOP_KINDS, formatCount, formatDollars, formatQuantity, STALL_MEANINGS } from './format.ts';

/** Beyond this many, the stalls before the last are only counted. `stalls` lists them all. */
const MAX_DESCRIBED_STALLS = 10;

function formatSpend({ turns, tokens, cost_usd }: Pick<StallInterval, 'turns' | 'tokens' | 'cost_usd'>): string {
  const tokenText = tokens > 0 ? ` and ${formatQuantity(tokens, 'token')}` : '';
  return `${formatQuantity(turns, 'turn')}${tokenText}${cost_usd === null ? '' : ` (${formatDollars(cost_usd)})`}`;
}

function describeStall(stall: StallInterval, isFirst: boolean): string[] {
  const { tools, recovered_at_iteration: recovery } = stall;
  const cause = `the run ${STALL_MEANINGS[stall.kind]}${tools.length > 0 ? ` (${tools.join(', ')})` : ''}`;
  const start = `Progress ended ${isFirst ? '' : 'again '}at turn ${stall.since_iteration}: ${cause}.`;
  const end =
    recovery === null
      ? `The run spent ${formatSpend(stall)} after progress ended.`
      : `The run recovered at turn ${recovery}, after ${formatSpend(stall)}.`;
  return isFirst
    ? [start, `The stall was detected at turn ${stall.detected_at_iteration}. ${end}`]
    : [`${start} ${end}`];
}

function describeProgress({ stalls, judged, hint, stall_cost_usd }: ListedRun): string[] {
  if (stalls.length === 0) {
    return judged
      ? ['No stall was detected.']
      : ['Progress could not be judged from these spans.', ...(hint ? [hint] : [])];
  }
  const described = stalls.filter((_, index) => index < MAX_DESCRIBED_STALLS - 1 || index === stalls.length - 1);
  const sentences = described.flatMap((stall, index) => describeStall(stall, index === 0));
  if (stalls.length === 1) return sentences;
  const total = formatSpend({
    turns: stalls.reduce((sum, stall) => sum + stall.turns, 0),
    tokens: stalls.reduce((sum, stall) => sum + stall.tokens, 0),
    cost_usd: stall_cost_usd,
  });
  return [...sentences, `In total, ${formatQuantity(stalls.length, 'stall')} took ${total}.`];
}

function describeTermination(run: ListedRun): string[] {
  if (run.abandoned) return ['The run reached the idle timeout (--idle), and no span states its stop reason.'];
  if (run.stop_reason !== 'budget-exhausted') return [];
  const { resource = 'budget', limit = null } = run.budget ?? {};
  const limitText = limit === null ? '' : ` (limit ${Number.isInteger(limit) ? formatCount(limit) : limit})`;
  const exhaustion = `It ran out of ${resource.replace('_', ' ')}${limitText}`;
  if (!run.judged) return [`${exhaustion}.`];
  const { label, advice } = BUDGET_STOP_KINDS[run.stalled ? 'stalled' : 'progressing'];
  return [`${exhaustion} while ${label}: ${advice}.`];
}

/** Where progress ended, why, what it cost and what to do, as sentences. */
export const describeRun = (run: ListedRun): string[] => [
  ...describeProgress(run),
  ...(run.cycle ? [`The graph cycled through ${run.cycle.join(' → ')}.`] : []),
  ...describeTermination(run),
];
