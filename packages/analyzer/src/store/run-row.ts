import type { SQLInputValue } from 'node:sqlite';
import type { DeltaKind } from '@loopledger/ledger';
import { getProblemTools } from '../model/count-run.ts';
import { type Labels, PROGRESS_FILTER_NAMES, PROGRESS_FILTERS } from '../model/filter.ts';
import type { CallRecord, RunRecord, TurnRecord } from '../model/run-record.ts';
import { DELTA_KIND_CODES, PROGRESS_FLAGS } from './run-constants.ts';

/** A row of `runs`. */
export interface RunRow
  extends Labels,
    Pick<RunRecord, 'run_id' | 'parent_run_id' | 'attempt' | 'trace_id' | 'ended_at' | 'stop_reason'> {
  /** Rises with every save, also of a run that is stored already. */
  id: number;
  arrived_at: number;
  flags: number;
  body: string;
  tenant: string | null;
  conversation_id: string | null;
  cost_usd: number | null;
  /** `id` and `ended_at` at the run's first save, and `id` at its first save as finished. They keep paging stable. */
  first_id: number;
  first_ended_at: number;
  finished_id: number | null;
}

const DELTA_KINDS_BY_CODE = new Map(Object.entries(DELTA_KIND_CODES).map(([kind, code]) => [code, kind as DeltaKind]));

// Tuples, because field names would be most of a row's bytes.
const encodeCall = (call: CallRecord) => [call.tool, Number(call.failed), call.result_bytes] as const;

function encodeTurn(turn: TurnRecord) {
  const { cost_usd, stall } = turn;
  const optional: [costUsd?: number | null, stall?: TurnRecord['stall']] = [];
  if (stall) optional.push(cost_usd ?? null, stall);
  else if (cost_usd !== undefined) optional.push(cost_usd);
  return [
    turn.iteration,
    DELTA_KIND_CODES[turn.delta_kind],
    Number(turn.allowed_next),
    turn.tokens,
    turn.calls.map(encodeCall),
    turn.repeats_iteration ?? 0,
    turn.explanation ?? 0,
    turn.node ?? 0,
    ...optional,
  ] as const;
}

const encodeBody = (run: RunRecord) =>
  [
    run.started_at,
    Number(run.inferred),
    Number(run.abandoned),
    run.iterations,
    run.tool_calls,
    run.tokens,
    run.stall,
    run.budget,
    run.hint,
    run.cycle ?? 0,
    run.turns.map(encodeTurn),
  ] as const;

function decodeTurn(encoded: ReturnType<typeof encodeTurn>): TurnRecord {
  const [iteration, delta, allowed, tokens, calls, repeats, explanation, node, costUsd, stall] = encoded;
  const turn: TurnRecord = {
    iteration,
    delta_kind: DELTA_KINDS_BY_CODE.get(delta) as DeltaKind,
    allowed_next: allowed === 1,
    repeats_iteration: repeats || null,
    explanation: explanation || null,
    node: node === 0 ? null : node,
    tokens,
    calls: calls.map(([tool, failed, result_bytes]) => ({ tool, failed: failed === 1, result_bytes })),
  };
  if (typeof costUsd === 'number') turn.cost_usd = costUsd;
  if (stall) turn.stall = stall;
  return turn;
}

export const getProgressFlags = (run: RunRecord): number =>
  PROGRESS_FILTER_NAMES.reduce((flags, name) => flags | (PROGRESS_FILTERS[name](run) ? PROGRESS_FLAGS[name] : 0), 0);

/** A tool's entry in the `suspects` column. No entry is a substring of another. */
export const encodeProblemTool = (tool: string): string => `\n${JSON.stringify(tool)}`;

/** The columns that `toColumnValues` fills, in its order. */
export const RECORD_COLUMNS = [
  'run_id',
  'attempt',
  'trace_id',
  'parent_run_id',
  'ended_at',
  'service',
  'service_version',
  'environment',
  'task_class',
  'model',
  'tenant',
  'conversation_id',
  'cost_usd',
  'stop_reason',
  'flags',
  'suspects',
  'body',
] as const;

export function toColumnValues(run: RunRecord, rollupFlags: number): SQLInputValue[] {
  return [
    run.run_id,
    run.attempt,
    run.trace_id,
    run.parent_run_id,
    run.ended_at,
    run.service,
    run.service_version,
    run.environment,
    run.task_class,
    run.model ?? '',
    run.tenant || null,
    run.conversation_id || null,
    run.cost_usd ?? null,
    run.stop_reason,
    getProgressFlags(run) | rollupFlags,
    [...getProblemTools(run)].map(encodeProblemTool).join(''),
    JSON.stringify(encodeBody(run)),
  ];
}

export function toRecord(row: RunRow): RunRecord {
  const body: ReturnType<typeof encodeBody> = JSON.parse(row.body);
  const [started_at, inferred, abandoned, iterations, tool_calls, tokens, stall, budget, hint, cycle, turns] = body;
  const run: RunRecord = {
    trace_id: row.trace_id,
    run_id: row.run_id,
    attempt: row.attempt,
    parent_run_id: row.parent_run_id,
    service: row.service,
    service_version: row.service_version,
    environment: row.environment,
    task_class: row.task_class,
    started_at,
    ended_at: row.ended_at,
    stop_reason: row.stop_reason,
    inferred: inferred === 1,
    judged: (row.flags & PROGRESS_FLAGS.unjudged) === 0,
    abandoned: abandoned === 1,
    iterations,
    tool_calls,
    tokens,
    stall,
    stalled: (row.flags & PROGRESS_FLAGS.stuck) !== 0,
    budget,
    hint,
    turns: turns.map(decodeTurn),
  };
  if (cycle !== 0) run.cycle = cycle;
  if (row.model) run.model = row.model;
  if (row.tenant !== null) run.tenant = row.tenant;
  if (row.conversation_id !== null) run.conversation_id = row.conversation_id;
  if (row.cost_usd !== null) run.cost_usd = row.cost_usd;
  return run;
}
