import { expect, test } from 'vitest';
import {
  buildResumedRun,
  buildRunWithStalls,
  buildSampleRun,
  buildSampleStall,
  buildSampleTurns,
  createReader,
  withTurnCost,
} from '../../test-support/sample-run.ts';
import { buildExplanation } from './explain.ts';

const explainId = (reader, id, traceId?) => buildExplanation(reader, { id, traceId });
const explainRun = (run) => explainId(createReader([run]), run.run_id);

test('says where progress ended, why, what it cost and what to do', () => {
  expect(explainRun(buildSampleStall()).findings).toEqual([
    'Progress ended at turn 3: the run made the same call and got the same result (read).',
    'The stall was detected at turn 4. The run spent 4 turns and 400 tokens after progress ended.',
    'It ran out of turns (limit 6) while stalled: fix the tool or validator.',
  ]);
});

test('a run that recovered and stalled again shows both stalls', () => {
  const turns = buildSampleTurns('a a= a= b c c= c= c=').map((turn) => ({
    ...turn,
    allowed_next: ![3, 7, 8].includes(turn.iteration),
  }));
  const stall = { kind: 'repeat', since_iteration: 2, detected_at_iteration: 3, recovered_at_iteration: 4 };
  expect(explainRun(buildSampleStall({ turns, stall })).stalls).toMatchObject([
    { since_iteration: 2, turns: 2, recovered_at_iteration: 4 },
    { since_iteration: 6, detected_at_iteration: 7, turns: 3, tokens: 300 },
  ]);
});

test('a run that could not be judged is not called healthy', () => {
  expect(explainRun(buildSampleRun({ judged: false, hint: 'Record results.' })).findings).toEqual([
    'Progress could not be judged from these spans.',
    'Record results.',
  ]);
});

test('the attempts of a resumed run make one ledger, from the trace of either', () => {
  const first = buildSampleStall();
  const reader = createReader([
    first,
    buildSampleRun({ run_id: first.run_id, attempt: 2, turns: buildSampleTurns('write .', 7) }),
  ]);
  const { run, turns, attempts } = explainId(reader, first.trace_id);
  expect(run).toMatchObject({
    stop_reason: 'success',
    iterations: 8,
    tool_calls: 7,
    tokens: 800,
    stall: { ...first.stall, recovered_at_iteration: 7 },
  });
  expect(turns.map((turn) => turn.iteration)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(attempts).toHaveLength(2);
});

test('a trace id finds the top-level run, with its children', () => {
  const parent = buildSampleRun({ run_id: 'parent' });
  const reader = createReader([
    parent,
    buildSampleRun({ run_id: 'child', parent_run_id: 'parent', trace_id: parent.trace_id }),
  ]);
  expect(explainId(reader, parent.trace_id.toUpperCase())).toMatchObject({
    run: { run_id: 'parent' },
    children: [{ run_id: 'child' }],
  });
});

test('an id that fits several runs lists them, until it is longer or a trace is given', () => {
  const reader = createReader(
    [
      ['job-a', 't1'],
      ['job-a', 't2'],
      ['job-bc', 't3'],
    ].map(([run_id, trace_id]) => buildSampleRun({ run_id, trace_id })),
  );
  expect(explainId(reader, 'job').matches).toHaveLength(3);
  expect(explainId(reader, 'job-a').matches).toHaveLength(2);
  expect(explainId(reader, 'job-a', 't2').attempts).toMatchObject([{ trace_id: 't2' }]);
  expect(explainId(reader, 'job-b').run.run_id).toBe('job-bc');
  expect(explainId(reader, 'nope').matches).toEqual([]);
});

test('names the nodes of a graph cycle', () => {
  expect(explainRun(buildSampleStall({ cycle: ['tools', 'agent', 'tools'] })).findings).toContain(
    'The graph cycled through tools → agent → tools.',
  );
});

test('names and costs every stall, and lists the tools of the latest first', () => {
  const run = withTurnCost(buildRunWithStalls('a a= a= b c c= c= c= d e e= e='), 0.5);
  const { findings, stalls, run: listed } = explainRun(run);
  expect(stalls.map((stall) => [stall.since_iteration, stall.tools, stall.cost_usd])).toEqual([
    [2, ['a'], 1],
    [6, ['c'], 1.5],
    [11, ['e'], 1],
  ]);
  expect(listed).toMatchObject({ stall: { since_iteration: 2 }, stall_tools: ['e', 'c', 'a'], stall_cost_usd: 3.5 });
  expect(findings[2]).toMatch(/again at turn 6.*\(c\).*recovered at turn 9, after 3 turns and 300 tokens \(\$1\.50\)/);
  expect(findings).toContain('In total, 3 stalls took 7 turns and 700 tokens ($3.50).');
});

test.each([
  ['states the recovery', true],
  ['states no stall', false],
])('a stall ends in the attempt that recovers, if that %s', (_name, statesStall) => {
  const attempts = buildResumedRun().map((run) => (statesStall || run.attempt === 1 ? run : { ...run, stall: null }));
  const reader = createReader(attempts);
  const { run_id: id } = attempts[0];
  expect(explainId(reader, id).stalls).toMatchObject([{ since_iteration: 3, recovered_at_iteration: 8, turns: 5 }]);
  const second = buildExplanation(reader, { id, attempt: 2 });
  expect(second.run).toMatchObject({ attempt: 2, trace_id: attempts[1].trace_id });
  expect(second.turns.map((turn) => turn.iteration)).toEqual([7, 8, 9, 10, 11, 12]);
  expect(buildExplanation(reader, { id, attempt: 4 }).matches).toHaveLength(3);
});

test.each([
  'JOB-4F',
  '0F3A9C1E-7B2D',
  '0x0f3a9c1e7b2d4a6f8c5e1d3b5a7c9e2f',
  '0f3a9c1e-7b2d-4a6f-8c5e-1d3b5a7c9e2f',
  ' 0f3a9c ',
  '00-0f3a9c1e7b2d4a6f8c5e1d3b5a7c9e2f-00f067aa0ba902b7-01',
])('finds the run by "%s"', (id) => {
  const run = buildSampleRun({ run_id: 'job-4f2a', trace_id: '0f3a9c1e7b2d4a6f8c5e1d3b5a7c9e2f' });
  const child = buildSampleRun({ parent_run_id: run.run_id, trace_id: run.trace_id });
  expect(explainId(createReader([run, child, buildSampleRun()]), id).run.run_id).toBe('job-4f2a');
});

test('of two parents with one id, a child has the one in its trace', () => {
  const [first, second] = [buildSampleRun({ run_id: 'nightly' }), buildSampleRun({ run_id: 'nightly' })];
  const child = buildSampleRun({ parent_run_id: 'nightly', trace_id: second.trace_id });
  const reader = createReader([first, second, child]);
  expect(explainId(reader, child.run_id).parent.trace_id).toBe(second.trace_id);
  expect(explainId(reader, 'nightly', first.trace_id).children).toEqual([]);
});
