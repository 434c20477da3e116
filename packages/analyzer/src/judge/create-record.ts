import type { BudgetStop, Stall } from '@loopledger/ledger';
import type { CallGroup } from '../assemble/group.ts';
import type { RunRecord, StallRecord, TurnRecord } from '../model/run-record.ts';
import { DerivedLedger } from './derived-ledger.ts';
import type { StatedLedger } from './stated-ledger.ts';
import { getFirstStall } from './stated-stalls.ts';
import { UsageTotals } from './usage-totals.ts';

type Ledger = StatedLedger | DerivedLedger;
type Identity = Pick<RunRecord, 'trace_id' | 'run_id' | 'parent_run_id' | 'task_class'>;

const toStallRecord = (stall: Stall): StallRecord => ({
  kind: stall.kind,
  since_iteration: stall.sinceIteration,
  detected_at_iteration: stall.detectedAtIteration,
  recovered_at_iteration: stall.recoveredAtIteration ?? null,
});

export const toBudgetRecord = (budget: BudgetStop | undefined): RunRecord['budget'] =>
  budget ? { resource: budget.resource, limit: budget.limit ?? null, spent: budget.spent ?? null } : null;

const toUsageRecord = ({ tokens, costUsd, model }: UsageTotals): Pick<RunRecord, 'tokens' | 'cost_usd' | 'model'> => ({
  tokens,
  cost_usd: costUsd,
  model,
});

/** Some producers give tokens only for a whole run. */
function getUsage({ usageSpans }: CallGroup, { usage }: Ledger): UsageTotals {
  if (!usageSpans || usage.tokens > 0) return usage;
  const totals = new UsageTotals();
  for (const span of usageSpans) totals.add(span);
  return totals;
}

function findLabel(
  { span, first, models, iterationSpans }: CallGroup,
  key: 'tenant' | 'conversationId',
): string | undefined {
  return (
    span?.[key] ?? first?.[key] ?? models.items[0]?.fact[key] ?? iterationSpans.find(({ loop }) => loop?.verdict)?.[key]
  );
}

function countIterations(group: CallGroup, ledger: Ledger): number | null {
  if (!(ledger instanceof DerivedLedger)) return ledger.iterations;
  return group.models.length > 0 ? ledger.countStartedTurns(group) : null;
}

function countToolCalls({ isStated, toolSpanCount }: CallGroup, ledger: Ledger): number {
  // Spans that are found by their run id have not been merged by the tree, so one call may have two.
  const maybeTwice = isStated && !(ledger instanceof DerivedLedger) && ledger.toolCallCount > 0;
  return maybeTwice ? ledger.toolCallCount : Math.max(ledger.toolCallCount, toolSpanCount);
}

/** The record of a run that has not ended. The totals on its own span go before what its ledger shows. */
export function createRecord(identity: Identity, group: CallGroup, ledger: Ledger): RunRecord {
  const { span, first } = group;
  const totals = span?.loop?.totals;
  const resource = span?.resource ?? first?.resource;
  const stall = getFirstStall(totals, ledger.firstStall);
  const lastDelta = (ledger.judged ? undefined : totals?.lastDelta) ?? 'unknown';
  const usage = getUsage(group, ledger);
  const start = Math.min(span?.start ?? Infinity, first?.start ?? Infinity);
  return {
    trace_id: identity.trace_id,
    run_id: identity.run_id,
    attempt: group.attempt,
    parent_run_id: identity.parent_run_id,
    service: resource?.service ?? '',
    service_version: resource?.version ?? '',
    environment: resource?.environment ?? '',
    task_class: identity.task_class,
    started_at: Math.floor(start / 1000),
    ended_at: Math.floor(Math.max(start, group.end) / 1000),
    stop_reason: 'continue',
    inferred: false,
    judged: totals?.judged ?? (ledger.judged || lastDelta !== 'unknown'),
    abandoned: false,
    iterations: totals?.iterations ?? countIterations(group, ledger),
    tool_calls: totals?.toolCalls ?? countToolCalls(group, ledger),
    tokens: usage.tokens,
    cost_usd: usage.costUsd,
    model: ledger.usage.model ?? usage.model ?? span?.model,
    tenant: findLabel(group, 'tenant'),
    conversation_id: findLabel(group, 'conversationId'),
    stall: stall ? toStallRecord(stall) : null,
    stalled: totals?.stalled ?? (ledger.stalled || (lastDelta === 'no-progress' && stall !== undefined)),
    budget: null,
    hint: null,
    turns: ledger.turns,
  };
}

/** Verdicts that an application wrote by hand are often on other spans than the turns' tools and tokens. */
export function addCalls(record: RunRecord, group: CallGroup, derived: DerivedLedger): void {
  const totals = group.span?.loop?.totals;
  if (derived.usage.tokens >= record.tokens) Object.assign(record, toUsageRecord(derived.usage));
  record.tool_calls = totals?.toolCalls ?? Math.max(record.tool_calls, derived.toolCallCount);
  // An answer has no tool span, so a loop that puts its verdicts on those leaves it without one.
  const lacksAnswer = derived.turns.length === record.turns.length + 1 && derived.last?.calls.length === 0;
  if (lacksAnswer && totals?.iterations === undefined) record.iterations = (record.iterations ?? 0) + 1;
  if (!lacksAnswer && derived.turns.length !== record.turns.length) return;
  record.turns = record.turns.map((turn, index) => {
    const { calls, tokens, cost_usd } = derived.turns[index] as TurnRecord;
    return {
      ...turn,
      calls: turn.calls.length > 0 ? turn.calls : calls,
      tokens: turn.tokens || tokens,
      cost_usd: turn.cost_usd ?? cost_usd,
    };
  });
}

/** For calls of several loops, whose order says nothing about progress. Tokens, cost and tool calls stay. */
export function withoutVerdicts(record: RunRecord): RunRecord {
  const verdict = { delta_kind: 'unknown', allowed_next: true, repeats_iteration: null, explanation: null } as const;
  const turns = record.turns.map((turn) => ({ ...turn, ...verdict }));
  return { ...record, judged: false, iterations: null, stall: null, stalled: false, turns };
}
