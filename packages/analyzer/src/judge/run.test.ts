import { describe, expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildOperationSpan,
  buildReadCall,
  buildReadTurns,
  buildSpans,
  buildToolSpan,
  buildTrace,
  buildTurn,
  withAttributes,
} from '../../test-support/sample-spans.ts';

describe('a run without loop attributes', () => {
  const withPrompt = (spec, text) =>
    withAttributes(spec, { 'gen_ai.input.messages': JSON.stringify([{ role: 'user', content: text }]) });
  const repeating = (getText) =>
    buildAgentSpan(
      'fixer',
      ...[1, 2, 3, 4].flatMap((n) => [
        withPrompt(buildChatSpan(buildReadCall('a')), getText(n)),
        buildToolSpan(buildReadCall('a')),
      ]),
    );

  test('keeps its stall after a recovery', () => {
    expect(analyzeSpans(buildAgentSpan('fixer', ...buildReadTurns('a', 'a', 'a', 'b'), buildChatSpan()))).toMatchObject(
      [
        {
          stop_reason: 'success',
          judged: true,
          stalled: false,
          stall: { kind: 'repeat', since_iteration: 2, detected_at_iteration: 3, recovered_at_iteration: 4 },
        },
      ],
    );
  });

  test('makes progress with each new message from a person, but not with a framework’s refrain', () => {
    expect(analyzeSpans(repeating((n) => `Look again, part ${n}`))[0].stall).toBeNull();
    expect(analyzeSpans(repeating(() => 'Decide what to do next'))[0].stall).not.toBeNull();
  });

  test('makes none by talking on', () => {
    expect(analyzeSpans(buildAgentSpan('fixer', buildChatSpan(), buildChatSpan()))[0].turns[1].delta_kind).toBe(
      'no-progress',
    );
    expect(
      analyzeSpans(buildAgentSpan('fixer', buildChatSpan(), withPrompt(buildChatSpan(), 'Go on')))[0].turns[1]
        .delta_kind,
    ).not.toBe('no-progress');
  });

  test('is unjudged without content, with a hint', () => {
    const blind = [buildOperationSpan('chat'), buildToolSpan({ tool: 'read_file' })];
    const [run] = analyzeSpans(buildAgentSpan('fixer', ...blind, ...blind, ...blind, ...blind));
    expect(run).toMatchObject({ judged: false, stall: null, hint: expect.stringContaining('CAPTURE_MESSAGE_CONTENT') });
    expect(new Set(run.turns.map((each) => each.delta_kind))).toEqual(new Set(['unknown']));
  });

  test('takes redacted content for none', () => {
    const hidden = withAttributes(buildToolSpan({ tool: 'read_file', result: '__REDACTED__' }), {
      'gen_ai.tool.call.arguments': '__REDACTED__',
    });
    const blind = [buildOperationSpan('chat'), hidden];
    expect(analyzeSpans(buildAgentSpan('fixer', ...blind, ...blind, ...blind, ...blind))).toMatchObject([
      { judged: false, stall: null },
    ]);
  });
});

describe('a run with loop attributes', () => {
  const withRunId = (spec, attributes) => withAttributes(spec, { 'loop.run.id': 'r1', ...attributes });
  const verdict = (iteration, deltaKind, more = {}) =>
    withRunId(buildChatSpan(), {
      'loop.iteration': iteration,
      'loop.delta_kind': deltaKind,
      'loop.stop_reason': 'continue',
      'loop.allowed_next': true,
      ...more,
    });
  const stall = { 'loop.allowed_next': false, 'loop.stall.kind': 'revisit', 'loop.stall.since_iteration': 2 };
  const turns = [
    verdict(1, 'state-change'),
    withRunId(buildToolSpan(buildReadCall('a')), { 'loop.iteration': 1, 'loop.tool.result_bytes': 12 }),
    verdict(2, 'no-progress', stall),
    verdict(3, 'no-progress', stall),
  ];
  const buildRunSpan = (attributes, ...children) =>
    withRunId(buildAgentSpan('fixer', ...children), {
      'loop.stop_reason': 'no-progress',
      'loop.run.iterations': 3,
      ...attributes,
    });

  test('is taken at its word', () => {
    const [run] = analyzeSpans(
      buildRunSpan(
        { 'loop.task_class': 'reconcile', 'loop.run.iterations': 9, 'loop.cycle': ['a', 'b', 'a'] },
        ...turns,
      ),
    );
    expect(run.cycle).toEqual(['a', 'b', 'a']);
    expect(run).toMatchObject({
      run_id: 'r1',
      task_class: 'reconcile',
      stop_reason: 'no-progress',
      inferred: false,
      iterations: 9,
      tokens: 300,
    });
    expect(run.turns[0]).toMatchObject({
      delta_kind: 'state-change',
      calls: [{ tool: 'read_file', result_bytes: 12 }],
    });
  });

  test('shows its stall while open, and is unknown if its span never comes', () => {
    const [run] = buildTrace(buildSpans({ ...buildAppSpan(...turns), lost: true })).getRuns();
    expect(run.open()).toMatchObject({
      stop_reason: 'continue',
      stalled: true,
      stall: { kind: 'revisit', detected_at_iteration: 2 },
    });
    expect(run.close()).toMatchObject({ stop_reason: 'unknown', abandoned: true, iterations: 3 });
  });

  test('has the reason that its last turn states, if its span never comes', () => {
    const last = verdict(4, 'state-change', { 'loop.stop_reason': 'success' });
    expect(analyzeSpans({ ...buildAppSpan(...turns, last), lost: true })).toMatchObject([
      { stop_reason: 'success', stall: { recovered_at_iteration: 4 } },
    ]);
  });

  test('counts each attempt once, and its steps add up', () => {
    const second = { 'loop.run.attempt': 2 };
    const resumed = buildRunSpan(
      { ...second, 'loop.stop_reason': 'success', 'loop.run.iterations': 4 },
      verdict(4, 'state-change', second),
    );
    expect(
      analyzeSpans(buildAppSpan(buildRunSpan({ 'loop.stop_reason': 'needs-human' }, ...turns), resumed)),
    ).toMatchObject([
      { run_id: 'r1', attempt: 1, stop_reason: 'needs-human', iterations: 3 },
      {
        run_id: 'r1',
        attempt: 2,
        stop_reason: 'success',
        iterations: 4,
        parent_run_id: null,
        turns: [{ iteration: 4 }],
      },
    ]);
  });

  test('is not counted again from another instrumentation’s spans, above or beneath', () => {
    const beneath = buildAgentSpan('peer', ...buildReadTurns('a', 'b'));
    expect(
      analyzeSpans(buildAgentSpan('peer', buildRunSpan({}, beneath, ...turns), buildToolSpan(buildReadCall('a')))),
    ).toMatchObject([{ run_id: 'r1', iterations: 3 }]);
    expect(
      buildTrace(buildSpans({ ...buildAppSpan(beneath, ...turns), lost: true }))
        .getRuns()
        .map(({ id }) => id),
    ).toEqual(['r1']);
  });

  test('is the parent of an agent that its tool calls', () => {
    const delegate = withRunId(buildToolSpan(buildReadCall('a'), buildAgentSpan('remote', buildChatSpan())), {
      'loop.iteration': 3,
    });
    expect(analyzeSpans(buildRunSpan({}, ...turns, delegate))[1]).toMatchObject({
      task_class: 'remote',
      parent_run_id: 'r1',
    });
  });

  test('needs no run id where an application writes the attributes getOwnFact', () => {
    const own = (iteration) => ({ attributes: { 'loop.iteration': iteration, 'loop.delta_kind': 'evidence-change' } });
    const root = withAttributes(buildAppSpan(own(1), own(2)), { 'loop.stop_reason': 'policy-blocked' });
    expect(analyzeSpans(root)).toMatchObject([{ stop_reason: 'policy-blocked', iterations: 2, judged: true }]);
  });

  test('has a stall where the gate refuses a turn without progress', () => {
    const refused = verdict(2, 'no-progress', { 'loop.allowed_next': false });
    expect(analyzeSpans(buildRunSpan({}, turns[0], refused))).toMatchObject([{ stall: { detected_at_iteration: 2 } }]);
    const capped = withAttributes(refused, { 'loop.budget.resource': 'turns' });
    expect(analyzeSpans(buildRunSpan({}, turns[0], capped))).toMatchObject([{ stall: null }]);
  });

  test.each([undefined, 'r1'])('has the rest derived where only its stop reason is stated (run id %s)', (id) => {
    const root = withAttributes(
      buildAgentSpan('fixer', ...buildReadTurns('a', 'a'), ...buildTurn(buildReadCall('a'))),
      {
        'loop.stop_reason': 'success',
        'loop.run.id': id,
      },
    );
    expect(analyzeSpans(root)).toMatchObject([{ stop_reason: 'success', iterations: 3, stall: { kind: 'repeat' } }]);
  });
});

test('turns whose replies were not recorded are judged by the requests that repeat them', () => {
  const messages: object[] = [{ role: 'user', content: 'Fix it.' }];
  const calls = Array.from({ length: 5 }, (_, index) => {
    const attributes = { 'openinference.span.kind': 'LLM', 'input.value': JSON.stringify({ messages }) };
    const call = { id: `call_${index}`, function: { name: 'read_file', arguments: '{"path":"a"}' } };
    messages.push({ role: 'assistant', tool_calls: [call] }, { role: 'tool', tool_call_id: call.id, content: 'text' });
    return { attributes, dropped: 1 };
  });
  expect(analyzeSpans(buildAgentSpan('fixer', ...calls))).toMatchObject([
    { stop_reason: 'unknown', iterations: 5, tool_calls: 4, stall: { kind: 'repeat' } },
  ]);
});
