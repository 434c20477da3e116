import { describe, expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildReadCall,
  buildSpans,
  buildToolSpan,
  buildTrace,
  closeRuns,
  withAttributes,
} from '../../test-support/sample-spans.ts';

const verdict = (iteration, deltaKind = 'state-change', allowedNext = true, stopReason = 'continue') => ({
  'loop.iteration': iteration,
  'loop.delta_kind': deltaKind,
  'loop.allowed_next': allowedNext,
  'loop.stop_reason': stopReason,
});
const refused = (iteration, stopReason) => verdict(iteration, 'no-progress', false, stopReason);
const repeat = { 'loop.stall.kind': 'repeat', 'loop.stall.since_iteration': 2 };

describe.each([undefined, 'r1'])('an application that writes loop attributes getOwnFact (run id %s)', (id) => {
  const marked = (spec, attributes) => withAttributes(spec, { 'loop.run.id': id, ...attributes });
  const steps = (...verdicts) => verdicts.map((attributes) => marked(buildAppSpan(), attributes));
  const judgedTurn = (iteration, path) => [
    marked(buildChatSpan(buildReadCall(path)), verdict(iteration)),
    buildToolSpan(buildReadCall(path)),
  ];
  const wasted = [verdict(1), verdict(2, 'no-progress'), verdict(3, 'no-progress')];

  test('may put the final verdict on a span of no known kind', () => {
    const run = marked(buildAppSpan(...steps(verdict(1), verdict(2))), verdict(2, 'state-change', false, 'success'));
    const runs = buildTrace(buildSpans({ ...buildAppSpan(run), lost: true })).getRuns();
    expect(runs.map(({ ended }) => ended)).toEqual([true]);
    expect(runs[0].close()).toMatchObject({ stop_reason: 'success', iterations: 2 });
  });

  test('has a stall from where progress ended, which the cap does not end', () => {
    const [run] = analyzeSpans(
      buildAgentSpan('fixer', ...steps(...wasted, refused(4), refused(5, 'budget-exhausted'))),
    );
    expect(run).toMatchObject({ stop_reason: 'budget-exhausted', stalled: true });
    expect(run.stall).toMatchObject({ since_iteration: 2, detected_at_iteration: 4, recovered_at_iteration: null });
  });

  test('has its stall detected at the first refusal, whichever spans name it', () => {
    const turns = steps(wasted[0], { ...wasted[1], ...repeat }, refused(3), verdict(4));
    const root = marked(buildAgentSpan('fixer', ...turns), {
      ...verdict(4, 'state-change', false, 'success'),
      ...repeat,
    });
    expect(analyzeSpans(root)[0].stall).toEqual({
      kind: 'repeat',
      since_iteration: 2,
      detected_at_iteration: 3,
      recovered_at_iteration: 4,
    });
  });

  test('is judged by its run’s span alone', () => {
    const root = marked(buildAgentSpan('fixer'), { ...refused(7, 'budget-exhausted'), ...repeat });
    expect(analyzeSpans(root)).toMatchObject([{ iterations: 7, judged: true, stalled: true }]);
  });

  test('ends as its shape shows, where no span states a reason', () => {
    const turns = [...judgedTurn(1, 'a'), ...judgedTurn(2, 'b')];
    expect(analyzeSpans(buildAgentSpan('fixer', ...turns, marked(buildChatSpan(), verdict(3))))).toMatchObject([
      { stop_reason: 'success', task_class: 'fixer', iterations: 3, tool_calls: 2, abandoned: false },
    ]);
    const [capped] = analyzeSpans(buildAgentSpan('fixer', ...turns));
    expect(capped).toMatchObject({ stop_reason: 'budget-exhausted', inferred: true });
    expect(capped.turns[1].calls).toMatchObject([{ tool: 'read_file' }]);
  });

  test('is unknown where its numbering shows a fragment', () => {
    expect(
      analyzeSpans(buildAgentSpan('fixer', ...judgedTurn(5, 'a'), marked(buildChatSpan(), verdict(6)))),
    ).toMatchObject([{ stop_reason: 'unknown' }]);
  });

  test('has its verdicts derived where it only numbers its turns', () => {
    const turns = [1, 2, 3, 4].flatMap((iteration) =>
      [buildChatSpan(buildReadCall('a')), buildToolSpan(buildReadCall('a'))].map((spec) =>
        marked(spec, { 'loop.iteration': iteration }),
      ),
    );
    expect(analyzeSpans(marked(buildAgentSpan('fixer', ...turns)))).toMatchObject([
      { iterations: 4, judged: true, stalled: true },
    ]);
  });
});

test('an attempt that is stated on the run’s span holds for its iterations', () => {
  const step = { attributes: { 'loop.run.id': 'r1', ...verdict(3) } };
  const totals = { 'loop.run.id': 'r1', 'loop.run.attempt': 2, 'loop.stop_reason': 'success' };
  expect(analyzeSpans(withAttributes(buildAgentSpan('fixer', step), totals))).toMatchObject([
    { attempt: 2, iterations: 3 },
  ]);
});

test('a sub-agent keeps a task class of its own, but not one that baggage brought from its parent', () => {
  const classed = (taskClass, spec) => withAttributes(spec, { 'loop.task_class': taskClass });
  const classesWith = (childClass) => {
    const delegate = buildToolSpan(buildReadCall('a'), classed(childClass, buildAgentSpan('helper', buildChatSpan())));
    return analyzeSpans(classed('reconcile', buildAgentSpan('fixer', buildChatSpan(buildReadCall('a')), delegate))).map(
      (run) => run.task_class,
    );
  };
  expect(classesWith('reconcile')).toEqual(['reconcile', 'helper']);
  expect(classesWith('lookup')).toEqual(['reconcile', 'lookup']);
});

test('the process’s task class goes before the agent’s name, and after the run’s own', () => {
  const classOf = (spec) => {
    const spans = buildSpans(spec).map((span) => ({ ...span, resource: { ...span.resource, taskClass: 'nightly' } }));
    return closeRuns(buildTrace(spans))[0].task_class;
  };
  expect(classOf(buildAgentSpan('fixer', buildChatSpan()))).toBe('nightly');
  expect(classOf(withAttributes(buildAgentSpan('fixer', buildChatSpan()), { 'loop.task_class': 'own' }))).toBe('own');
});

test.each([true, false])('turns whose spans all have one timestamp are withPrompt apart (call ids: %s)', (hasIds) => {
  const calls = ['a', 'b', 'c'].map((path) => ({ ...buildReadCall(path), id: hasIds ? path : undefined }));
  const spans = [
    buildChatSpan(),
    ...calls.map((call) => buildChatSpan(call)),
    ...calls.toReversed().map((call) => buildToolSpan(call)),
  ];
  const [run] = analyzeSpans(buildAgentSpan('fixer', ...spans.map((spec) => ({ ...spec, time: [5000, 5000] }))));
  expect(run.stop_reason).toBe('success');
  expect(run.turns.map((turn) => turn.calls.length)).toEqual([1, 1, 1, 0]);
});
