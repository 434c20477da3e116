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
  closeRuns,
  createTestReader,
  withAttributes,
} from '../../test-support/sample-spans.ts';

const step = (...children) => buildOperationSpan('agent_step', ...children);
const delegate = { tool: 'delegate', arguments: {}, result: 'done' };
const handoff = { tool: 'transfer_to_refunds', arguments: {}, result: 'ok' };

describe('what a run is', () => {
  test('an agent span is one run, named after the agent', () => {
    expect(
      analyzeSpans(buildAppSpan(buildAgentSpan('fixer', ...buildReadTurns('a', 'b'), buildChatSpan()))),
    ).toMatchObject([
      { task_class: 'fixer', service: 'billing', stop_reason: 'success', iterations: 3, tool_calls: 2, tokens: 300 },
    ]);
  });

  test('model calls with no agent, tools or loop are not', () => {
    expect(analyzeSpans(buildAppSpan(buildChatSpan(), buildChatSpan()), buildChatSpan())).toEqual([]);
    expect(
      analyzeSpans(
        buildAgentSpan('fixer', buildChatSpan(delegate), buildToolSpan(delegate, buildChatSpan()), buildChatSpan()),
      ),
    ).toHaveLength(1);
  });

  test('each hand-written loop in a trace is one, whatever spans lie around its turns', () => {
    const first = buildAppSpan(
      buildAppSpan(...buildReadTurns('a')),
      buildAppSpan(...buildReadTurns('b')),
      buildAppSpan(buildChatSpan()),
    );
    expect(analyzeSpans(buildAppSpan(first, buildAppSpan(...buildReadTurns('c'), buildChatSpan())))).toMatchObject([
      { task_class: 'default', stop_reason: 'success', iterations: 3 },
      { task_class: 'default', stop_reason: 'success', iterations: 2 },
    ]);
  });

  test('a loop inside an agent is that agent’s run', () => {
    expect(
      analyzeSpans(buildAgentSpan('fixer', buildAppSpan(...buildReadTurns('a', 'b')), buildChatSpan())),
    ).toMatchObject([{ task_class: 'fixer', stop_reason: 'success', iterations: 3 }]);
  });

  test('a sub-agent is a run of its own, with a parent and its own counts', () => {
    const [parent, child] = analyzeSpans(
      buildAgentSpan(
        'lead',
        buildChatSpan(delegate),
        buildToolSpan(delegate, buildAgentSpan('helper', ...buildReadTurns('a', 'b'))),
        buildChatSpan(),
      ),
    );
    expect(parent).toMatchObject({ stop_reason: 'success', iterations: 2, tool_calls: 1, parent_run_id: null });
    expect(child).toMatchObject({ stop_reason: 'budget-exhausted', iterations: 2, parent_run_id: parent.run_id });
  });

  test('a model client’s spans beside a framework’s are not a second one', () => {
    const calls = [
      { ...buildChatSpan(buildReadCall('a')), time: [10, 20] },
      { ...buildChatSpan(), time: [30, 40] },
    ];
    const framework = buildAgentSpan('fixer', ...calls, { ...buildToolSpan(buildReadCall('a')), time: [21, 22] });
    expect(analyzeSpans(buildAppSpan(framework, ...calls.map((call) => ({ ...call, scope: 'client' }))))).toMatchObject(
      [{ task_class: 'fixer', iterations: 2, parent_run_id: null }],
    );
  });

  test('spans that only wrap agents are not', () => {
    const workflow = buildOperationSpan(
      'invoke_workflow',
      buildAgentSpan('proxy', buildAgentSpan('first', buildChatSpan())),
      buildAgentSpan('second', buildChatSpan()),
    );
    expect(analyzeSpans(workflow).map((run) => run.task_class)).toEqual(['first', 'second']);
  });

  test.each([
    [
      'beside',
      buildAppSpan(
        buildAgentSpan('triage', ...buildTurn(handoff)),
        buildAgentSpan('refunds', ...buildReadTurns('a'), buildChatSpan()),
      ),
    ],
    [
      'inside',
      buildAgentSpan(
        'triage',
        ...buildTurn(handoff),
        buildAgentSpan('refunds', ...buildReadTurns('a'), buildChatSpan()),
      ),
    ],
  ])('a handoff to an agent %s the first continues the run', (_, root) => {
    expect(analyzeSpans(root)).toMatchObject([{ task_class: 'triage', stop_reason: 'success', iterations: 3 }]);
  });

  test('an agent that has handed off has not ended', () => {
    const [run] = buildTrace(
      buildSpans({ ...buildAppSpan(buildAgentSpan('triage', ...buildTurn(handoff))), lost: true }),
    ).getRuns();
    expect(run.ended).toBe(false);
    expect(run.close().stop_reason).toBe('unknown');
  });
});

describe('what an iteration is', () => {
  test('a parallel batch is one', () => {
    expect(
      analyzeSpans(
        buildAgentSpan(
          'fixer',
          ...buildTurn(buildReadCall('a'), buildReadCall('b'), buildReadCall('c')),
          buildChatSpan(),
        ),
      ),
    ).toMatchObject([{ iterations: 2, tool_calls: 3 }]);
  });

  test('nested spans of one call are one', () => {
    const nested = {
      ...buildOperationSpan('generate_content'),
      children: [
        buildChatSpan(buildReadCall('a')),
        buildToolSpan(buildReadCall('a'), buildToolSpan(buildReadCall('a'))),
      ],
    };
    expect(analyzeSpans(buildAgentSpan('fixer', nested, buildChatSpan()))).toMatchObject([
      { iterations: 2, tool_calls: 1, tokens: 200 },
    ]);
  });

  test('so are two instrumentations’ spans side by side', () => {
    const twice = (spec, time) => [
      { ...spec, time },
      { ...spec, time, scope: 'other' },
    ];
    const root = buildAgentSpan(
      'fixer',
      ...twice(buildChatSpan(buildReadCall('a')), [10, 20]),
      { ...buildToolSpan(buildReadCall('a')), time: [21, 22] },
      ...twice(buildChatSpan(), [30, 40]),
    );
    expect(analyzeSpans(root)).toMatchObject([{ iterations: 2, tool_calls: 1, tokens: 200 }]);
  });

  test('a retried call is one', () => {
    const failed = { ...buildOperationSpan('chat'), error: '503' };
    expect(
      analyzeSpans(buildAgentSpan('fixer', failed, failed, ...buildReadTurns('a'), buildChatSpan())),
    ).toMatchObject([{ stop_reason: 'success', iterations: 2 }]);
  });

  test('a tool that starts in the same millisecond as the next call stays with the call that asked for it', () => {
    const root = buildAgentSpan(
      'fixer',
      { ...buildChatSpan(buildReadCall('a')), time: [1000, 2000] },
      { ...buildToolSpan(buildReadCall('a')), time: [2000, 2900] },
      { ...buildChatSpan(), time: [2000, 2500] },
    );
    expect(analyzeSpans(root)[0].turns.map(({ calls }) => calls.length)).toEqual([1, 0]);
  });

  test('with no model spans they cannot be counted, but the tools are still judged', () => {
    const tools = ['a', 'a', 'a', 'a'].map((path) => buildToolSpan(buildReadCall(path)));
    expect(analyzeSpans(buildAgentSpan('fixer', ...tools))).toMatchObject([
      { iterations: null, tool_calls: 4, stall: { kind: 'repeat' } },
    ]);
  });
});

describe('an open run', () => {
  function follow(root) {
    const trace = buildTrace([]);
    const readSpan = createTestReader();
    return buildSpans(root).map((span) => {
      trace.add(readSpan(span));
      return trace
        .getRuns()
        .filter((run) => !run.tentative)
        .map((run) => ({ ...run.open(), ended: run.ended }));
    });
  }

  test('keeps one id, and shows its stall before its own span arrives', () => {
    const views = follow({
      ...buildAgentSpan('fixer', ...'aaaaa'.split('').map((path) => step(...buildReadTurns(path)))),
      id: 'root',
    }).flat();
    expect(new Set(views.map((run) => run.run_id))).toEqual(new Set(['root']));
    expect(views.find((run) => run.stall)).toMatchObject({
      stop_reason: 'continue',
      ended: false,
      iterations: 3,
      stalled: true,
    });
    expect(views.at(-1).ended).toBe(true);
  });

  test('is not judged on half of a parallel batch', () => {
    const batches = ['b', 'c', 'd', 'e'].flatMap((path) => buildTurn(buildReadCall('a'), buildReadCall(path)));
    const turns = follow(buildAgentSpan('fixer', ...batches))
      .flat()
      .flatMap((run) => run.turns);
    expect(new Set(turns.map(({ calls }) => calls.filter((call) => call.result_bytes).length))).toEqual(new Set([2]));
  });

  test('is not judged across turns that have not arrived', () => {
    const turns = ['a', 'b', 'a', 'c', 'a', 'd', 'a'].map((path, index) => {
      const [model, ...tools] = buildTurn({ ...buildReadCall(path), id: `call${index}` });
      const answer = {
        role: 'tool',
        parts: [{ type: 'tool_call_response', id: `call${index - 1}`, response: 'text' }],
      };
      return [withAttributes(model, { 'gen_ai.input.messages': JSON.stringify([answer]) }), ...tools].map((span) => ({
        ...span,
        lost: path !== 'a',
      }));
    });
    expect(
      follow(buildAgentSpan('fixer', ...turns.flat()))
        .flat()
        .filter((run) => run.stall),
    ).toEqual([]);
  });

  test('takes linear time, though it is asked after every turn and in either order', () => {
    const spans = buildSpans(
      buildAgentSpan('fixer', ...Array.from({ length: 5000 }, (_, index) => step(...buildReadTurns(`f${index}`)))),
    );
    for (const ordered of [spans, spans.toReversed()]) {
      let reads = 0;
      const trace = buildTrace([]);
      const readSpan = createTestReader();
      ordered.forEach((span, index) => {
        const fact = readSpan(span);
        const start = () => ++reads && span.start;
        trace.add(Object.defineProperty(fact, 'start', { get: start }));
        if (index % 3 === 0) for (const run of trace.getRuns()) run.open();
      });
      expect(closeRuns(trace)).toMatchObject([{ iterations: 5000 }]);
      expect(reads / spans.length).toBeLessThan(500);
    }
  });
});

test('a span that comes twice counts once', () => {
  const spans = buildSpans(buildAgentSpan('fixer', ...buildReadTurns('a'), buildChatSpan()));
  const trace = buildTrace(spans);
  expect(trace.add(createTestReader()(spans[0]))).toBe(false);
  expect(closeRuns(trace)).toMatchObject([{ iterations: 2, tool_calls: 1 }]);
});

test('each iteration has one span for its verdict: its step, or else its model call', () => {
  const first = {
    ...step(
      { ...buildChatSpan(buildReadCall('a')), id: 'chat1' },
      { ...buildToolSpan(buildReadCall('a')), id: 'tool1' },
    ),
    id: 'step1',
  };
  const trace = buildTrace(
    buildSpans({ ...buildAgentSpan('fixer', first, { ...buildChatSpan(), id: 'chat2' }), id: 'root' }),
  );
  expect(['step1', 'chat1', 'tool1', 'chat2', 'root'].map((id) => trace.getSpanPosition(id))).toMatchObject([
    { iteration: 1, carriesVerdict: true },
    { iteration: 1, carriesVerdict: false },
    { iteration: 1, carriesVerdict: false },
    { iteration: 2, carriesVerdict: true },
    { iteration: undefined, isRunSpan: true },
  ]);
});

test('a result comes from the next request where its span is lost, also if every call has the same id', () => {
  const withToolResult = (spec, response) => {
    const answer = { role: 'tool', parts: [{ type: 'tool_call_response', id: 'call_0', response }] };
    return withAttributes(spec, { 'gen_ai.input.messages': JSON.stringify([answer]) });
  };
  const [a, b] = ['a', 'b'].map((path) => ({ ...buildReadCall(path), id: 'call_0' }));
  const [run] = analyzeSpans(
    buildAgentSpan(
      'fixer',
      ...buildTurn(a),
      withToolResult(buildChatSpan(b), 'copy'),
      withToolResult(buildChatSpan(), 'from the request'),
    ),
  );
  expect(run.turns.flatMap(({ calls }) => calls.map((call) => call.result_bytes))).toEqual([9, 16]);
});
