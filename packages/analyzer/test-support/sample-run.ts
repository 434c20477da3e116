import type { RunRecord, TurnRecord } from '../src/model/run-record.ts';
import type { RunReader } from '../src/store/reader.ts';
import { RunStore } from '../src/store/store.ts';

/** One turn for each word of `script`: `search` made progress, `search=` made none, `search!` failed, `.` gave the answer. */
export function buildSampleTurns(script: string, first = 1): TurnRecord[] {
  return script.split(' ').map((word, index) => ({
    iteration: first + index,
    delta_kind: word.includes('=') ? 'no-progress' : 'evidence-change',
    allowed_next: true,
    repeats_iteration: word.includes('=') ? first + index - 1 : null,
    explanation: null,
    node: null,
    tokens: 100,
    calls: word === '.' ? [] : [{ tool: word.replace(/[=!]/g, ''), failed: word.includes('!'), result_bytes: 200 }],
  }));
}

let runCount = 0;

/** A successful run, unless `changes` says otherwise. */
export function buildSampleRun(changes: Partial<RunRecord> = {}): RunRecord {
  const turns = changes.turns ?? buildSampleTurns('search read .');
  runCount += 1;
  return {
    trace_id: runCount.toString(16).padStart(32, 'a'),
    run_id: `run-${runCount}`,
    attempt: 1,
    parent_run_id: null,
    service: 'billing',
    service_version: '1.0',
    environment: 'production',
    task_class: 'reconcile',
    started_at: 1_800_000_000_000,
    ended_at: 1_800_000_000_000 + runCount,
    stop_reason: 'success',
    inferred: false,
    judged: true,
    abandoned: false,
    iterations: turns.at(-1)?.iteration ?? 0,
    tool_calls: turns.flatMap((turn) => turn.calls).length,
    tokens: 100 * turns.length,
    stall: null,
    stalled: false,
    budget: null,
    hint: null,
    turns,
    ...changes,
  };
}

/** A run that repeats `read` from turn 3 until its cap of 6. */
export function buildSampleStall(changes: Partial<RunRecord> = {}): RunRecord {
  const turns = buildSampleTurns('search read read= read= read= read=');
  return buildSampleRun({
    stop_reason: 'budget-exhausted',
    stall: { kind: 'repeat', since_iteration: 3, detected_at_iteration: 4, recovered_at_iteration: null },
    stalled: true,
    budget: { resource: 'turns', limit: 6, spent: 6 },
    turns: turns.map((turn) => ({ ...turn, allowed_next: turn.iteration < 4 })),
    ...changes,
  });
}

export const buildSampleRuns = (count: number, changes: Partial<RunRecord> = {}): RunRecord[] =>
  Array.from({ length: count }, () => buildSampleRun(changes));

export function createReader(runs: RunRecord[]): RunReader {
  const store = RunStore.openTemporary();
  store.transaction(() => runs.map((run) => store.saveRun(run)));
  return store.reader;
}

/** Sets `cost_usd` on every turn, and their sum on the run. */
export const withTurnCost = (run: RunRecord, dollars: number): RunRecord => ({
  ...run,
  cost_usd: dollars * run.turns.length,
  turns: run.turns.map((turn) => ({ ...turn, cost_usd: dollars })),
});

/** A run in which the gate refuses from the second of consecutive no-progress turns. The script must have a stall. */
export function buildRunWithStalls(script: string, changes: Partial<RunRecord> = {}): RunRecord {
  const turns = buildSampleTurns(script).map((turn, index, all) => ({
    ...turn,
    allowed_next: turn.delta_kind !== 'no-progress' || all[index - 1]?.delta_kind !== 'no-progress',
  }));
  const detection = turns.findIndex((turn) => !turn.allowed_next) + 1;
  const recovery = turns.slice(detection).find((turn) => turn.allowed_next)?.iteration ?? null;
  const stalled = turns.at(-1)?.allowed_next === false;
  return buildSampleRun({
    turns,
    stall: {
      kind: 'repeat',
      since_iteration: detection - 1,
      detected_at_iteration: detection,
      recovered_at_iteration: recovery,
    },
    stalled,
    stop_reason: stalled ? 'budget-exhausted' : 'success',
    ...changes,
  });
}

/** Three attempts in three traces. The stall begins at turn 3 in the first, and ends at turn 8 in the second. */
export function buildResumedRun(changes: Partial<RunRecord> = {}): RunRecord[] {
  const first = buildSampleStall(changes);
  const stall = first.stall && { ...first.stall, recovered_at_iteration: 8 };
  const later = { ...changes, run_id: first.run_id, stall };
  const secondTurns = buildSampleTurns('read= a b c d e', 7).map((turn) => ({
    ...turn,
    allowed_next: turn.iteration > 7,
  }));
  return [
    first,
    buildSampleRun({ ...later, attempt: 2, turns: secondTurns, stop_reason: 'retry-scheduled' }),
    buildSampleRun({ ...later, attempt: 3, turns: buildSampleTurns('f g h i .', 13) }),
  ];
}
