import { sumCosts } from '../model/cost.ts';
import { type ListedRun, toListedRun } from '../model/listed-run.ts';
import { normalizeId, selectRunsById } from '../model/run-id.ts';
import type { RunRecord, StallRecord, TurnRecord } from '../model/run-record.ts';
import type { RunSource } from '../model/run-source.ts';
import { isProgress, type StallInterval } from '../model/stalls.ts';
import { describeRun } from './findings.ts';

export interface Explanation {
  /** The requested attempt, or else the latest one with the tokens, cost and stalls of them all. */
  run: ListedRun;
  attempts: ListedRun[];
  turns: TurnRecord[];
  stalls: StallInterval[];
  findings: string[];
  /** Null if the run has no parent, or the parent is not stored or is ambiguous. */
  parent: ListedRun | null;
  children: ListedRun[];
}

/** An explanation, or the runs to choose from: none if the id is unknown. */
export type Explained = Explanation | { matches: ListedRun[] };

export interface RunQuery {
  /** A run id, or the id of a trace with one top-level run, or a prefix of either. */
  id: string;
  traceId?: string;
  /** Explains this attempt alone. */
  attempt?: number;
}

const areAttempts = (runs: RunRecord[]): boolean =>
  runs.every((run) => run.run_id === runs[0]?.run_id) && new Set(runs.map((run) => run.attempt)).size === runs.length;

/** The record of the attempt in which the first stall began does not show a recovery in a later attempt. */
function findFirstStall(attempts: RunRecord[]): StallRecord | null {
  const index = attempts.findIndex((attempt) => attempt.stall);
  const stall = attempts[index]?.stall ?? null;
  if (!stall || stall.recovered_at_iteration !== null) return stall;
  for (const later of attempts.slice(index + 1)) {
    const isSameStall = later.stall?.detected_at_iteration === stall.detected_at_iteration;
    const recovery = isSameStall
      ? later.stall?.recovered_at_iteration
      : later.turns.find(
          (turn) => turn.iteration > stall.detected_at_iteration && turn.allowed_next && isProgress(turn),
        )?.iteration;
    if (recovery) return { ...stall, recovered_at_iteration: recovery };
  }
  return stall;
}

/** `attempts` is sorted and not empty. */
function mergeAttempts(attempts: RunRecord[]): RunRecord {
  const latest = attempts.at(-1) as RunRecord;
  // An attempt that resumes from a checkpoint repeats the iterations after it.
  const turns = attempts.flatMap((attempt) => attempt.turns).sort((a, b) => a.iteration - b.iteration);
  const recordedCallCount = attempts.length > 1 ? turns.reduce((sum, turn) => sum + turn.calls.length, 0) : 0;
  return {
    ...latest,
    // Some producers state a total over all attempts, and others only that of the latest.
    tool_calls: Math.max(latest.tool_calls, recordedCallCount),
    started_at: (attempts[0] as RunRecord).started_at,
    stall: findFirstStall(attempts),
    tokens: attempts.reduce((sum, attempt) => sum + attempt.tokens, 0),
    cost_usd: sumCosts(attempts.map((attempt) => attempt.cost_usd)) ?? undefined,
    turns,
  };
}

function findParent(source: RunSource, { parent_run_id: parentId, trace_id }: RunRecord): ListedRun | null {
  if (parentId === null) return null;
  const inTrace = source.listRunsWithId(parentId, trace_id);
  const candidates = inTrace.length > 0 ? inTrace : source.listRunsWithId(parentId);
  return candidates[0] && areAttempts(candidates) ? toListedRun(candidates[0]) : null;
}

export function buildExplanation(source: RunSource, query: RunQuery): Explained {
  const id = query.id.trim();
  const matches = selectRunsById(source.findRuns(id, query.traceId && normalizeId(query.traceId)), id);
  const isOneTrace = matches.every(
    (run) => run.trace_id === matches[0]?.trace_id && run.trace_id.startsWith(normalizeId(id)),
  );
  const matchedIds = new Set(matches.map((run) => run.run_id));
  const selected = isOneTrace ? matches.filter((run) => !matchedIds.has(run.parent_run_id as string)) : matches;
  const [first] = selected;
  if (!first || !areAttempts(selected)) return { matches: matches.map(toListedRun) };

  // A resumed run may have attempts in other traces, but two runs that share an id are not merged.
  const runsWithId = source.listRunsWithId(first.run_id);
  const isUniqueId = areAttempts(runsWithId);
  const attempts = (isUniqueId ? runsWithId : selected).toSorted((a, b) => a.attempt - b.attempt);
  const record =
    query.attempt === undefined ? mergeAttempts(attempts) : attempts.find((run) => run.attempt === query.attempt);
  if (!record) return { matches: attempts.map(toListedRun) };

  const hasOneTrace = !isUniqueId || (query.attempt !== undefined && attempts.length > 1);
  const children = source.listChildren(record.run_id, hasOneTrace ? record.trace_id : undefined);
  const run = toListedRun(record);
  return {
    run,
    attempts: attempts.map(toListedRun),
    turns: record.turns,
    stalls: run.stalls,
    findings: describeRun(run),
    parent: findParent(source, record),
    children: children.sort((a, b) => a.started_at - b.started_at).map(toListedRun),
  };
}
