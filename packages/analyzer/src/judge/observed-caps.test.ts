import { validateConfig } from '@loopledger/ledger';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildReadTurns,
  buildSpans,
  buildTrace,
  buildTurn,
  closeRuns,
  type SpanSpec,
  withAttributes,
} from '../../test-support/sample-spans.ts';
import { applyObservedCaps } from './apply-caps.ts';
import { ObservedCaps } from './observed-caps.ts';

const buildTurns = (count) => buildReadTurns(...Array.from({ length: count }, (_, index) => `file${index}`));
const buildRepeats = (count) => buildReadTurns(...Array(count).fill('same'));
const buildCutOffRun = (count) => buildAgentSpan('fixer', ...buildTurns(count));
const buildAnsweredLoop = (turns) => buildAppSpan(...turns, buildChatSpan());
const withScope = (spec, scope) => ({ ...spec, scope });

/** Each run ends after the one before it. `order` is the order of observation. */
function closeClass(roots: SpanSpec[], order = roots.map((_, index) => index)) {
  const closed = roots.map((root, index) => {
    const [run] = buildTrace(buildSpans(root)).getRuns();
    return { record: { ...run.close(), ended_at: index }, question: run.capQuestion };
  });
  const caps = new ObservedCaps();
  for (const index of order) caps.observe(closed[index].record);
  const restored = new ObservedCaps(JSON.parse(JSON.stringify(caps.snapshot())));
  return closed.map(({ record, question }) => (question ? applyObservedCaps(record, question, restored) : record));
}

const listBudgetStops = (roots) => closeClass(roots).map((run) => run.stop_reason === 'budget-exhausted');

describe('a declared cap', () => {
  const config = validateConfig(
    { budget: { max_turns: 9 }, task_classes: { fixer: { budget: { max_turns: 4 } } } },
    '',
  );
  const atCap = { stop_reason: 'budget-exhausted', inferred: true, budget: { resource: 'turns', limit: 4, spent: 4 } };

  test.each([
    ['a tool call below it', buildTurns(3), { stop_reason: 'success', inferred: true, budget: null }],
    ['a stalled tool call below it', buildRepeats(3), { stop_reason: 'unknown', budget: null }],
    ['a tool call at it', buildTurns(4), atCap],
    ['an answer at it', [...buildTurns(3), buildChatSpan()], { stop_reason: 'success' }],
    ['an answer one turn past it', [...buildTurns(4), buildChatSpan()], atCap],
    ['an answer far past it', [...buildTurns(6), buildChatSpan()], { stop_reason: 'success' }],
    ['a final tool at it', [...buildTurns(3), ...buildTurn({ tool: 'submit' })], { stop_reason: 'success' }],
  ])('decides a run that ends on %s', (_, turns, expected) => {
    expect(closeRuns(buildTrace(buildSpans(buildAgentSpan('fixer', ...turns)), config))).toMatchObject([expected]);
  });

  test('on the run’s span goes before the config', () => {
    const root = {
      attributes: { 'openinference.span.kind': 'AGENT', 'smolagents.max_steps': 2 },
      children: buildTurns(2),
    };
    expect(closeRuns(buildTrace(buildSpans(root), config))).toMatchObject([{ budget: { limit: 2 } }]);
  });
});

describe('a framework', () => {
  test.each(['strands.telemetry.tracer', 'openinference.instrumentation.agno', 'pydantic-ai', 'agent_framework'])(
    'that would have shown its cap did not hit it (%s)',
    (scope) => {
      expect(closeClass([withScope(buildCutOffRun(3), scope)])).toMatchObject([
        { stop_reason: 'success', inferred: true },
      ]);
    },
  );

  test('that forces an answer is at its default cap, unless other runs go past it', () => {
    const buildRun = (count) =>
      withScope(buildAgentSpan('fixer', ...buildTurns(count), buildChatSpan()), 'semantic_kernel');
    expect(listBudgetStops([4, 5].map(buildRun))).toEqual([false, true]);
    expect(listBudgetStops([5, 7].map(buildRun))).toEqual([false, false]);
  });
});

describe('the observed cap', () => {
  test('is unknown for a single run, which has no limit', () => {
    expect(closeClass([buildCutOffRun(3)])).toMatchObject([{ budget: { resource: 'turns', limit: null, spent: 3 } }]);
  });

  test('clears shorter runs, and is the limit once two runs show it', () => {
    expect(closeClass([3, 8, 5, 8].map(buildCutOffRun))).toMatchObject([
      { stop_reason: 'success', inferred: true, budget: null },
      { stop_reason: 'budget-exhausted', budget: { limit: 8 } },
      { stop_reason: 'success' },
      { stop_reason: 'budget-exhausted' },
    ]);
  });

  test('is separate for each task class', () => {
    expect(listBudgetStops([buildCutOffRun(3), buildAgentSpan('other', ...buildTurns(8))])).toEqual([true, true]);
  });

  test.each([
    ['no call', undefined],
    ['every call', [{ role: 'user', content: 'Fix it.' }]],
  ])('does not clear a capped run whose first turns went elsewhere, with the prompt on %s', (_, messages) => {
    const turns = buildTurns(8).map((spec) => withAttributes(spec, { 'gen_ai.input.messages': messages }));
    const buildSuffix = (lostCount) =>
      buildAgentSpan('fixer', ...turns.map((spec, index) => ({ ...spec, lost: index < lostCount })));
    const runs = closeClass(Array.from({ length: 16 }, (_, lostCount) => buildSuffix(lostCount)));
    expect(runs.map((run) => run.stop_reason)).not.toContain('success');
  });

  test('survives one much longer run', () => {
    expect(listBudgetStops([...Array(10).fill(4), 20].map(buildCutOffRun))).not.toContain(false);
  });

  test('follows a cap that is lowered without a new version', () => {
    const stops = listBudgetStops([4, 8, 8, 4, 4, 4, 4, 4].map(buildCutOffRun));
    expect(stops).toEqual([false, true, true, true, true, true, true, true]);
  });

  test('is not taken from runs that end on a tool of their own', () => {
    const reporting = buildAgentSpan('fixer', ...buildTurns(2), ...buildTurn({ tool: 'file_report', result: 'ok' }));
    expect(listBudgetStops([buildCutOffRun(8), ...Array(20).fill(reporting)]).filter(Boolean)).toHaveLength(1);
  });

  test('does not stop the longest run if its last tool has ended a shorter one too', () => {
    const buildRun = (count, tool) =>
      buildAgentSpan('fixer', ...buildTurns(count), ...buildTurn({ tool, result: 'ok' }));
    const roots = [buildRun(2, 'file_report'), buildRun(6, 'file_report'), buildRun(6, 'send_mail')];
    expect(listBudgetStops(roots)).toEqual([false, false, true]);
  });

  test('shows forced answers where stalled loops answer at the longest length', () => {
    const loops = [buildTurns(2), buildRepeats(6), buildRepeats(6), buildTurns(6)].map(buildAnsweredLoop);
    expect(listBudgetStops(loops)).toEqual([false, true, true, true]);
  });

  test('shows none in a workflow of fixed length', () => {
    expect(listBudgetStops([1, ...Array(20).fill(4)].map(buildTurns).map(buildAnsweredLoop))).not.toContain(true);
  });

  test('does not depend on the order in which runs are observed', async () => {
    const inputs = fc
      .array(fc.integer({ min: 2, max: 5 }), { maxLength: 14 })
      .chain((lengths) =>
        fc.tuple(fc.constant(lengths), fc.shuffledSubarray([...lengths.keys()], { minLength: lengths.length })),
      );
    await fc.assert(
      fc.property(inputs, ([lengths, order]) => {
        const roots = lengths.map(buildCutOffRun);
        expect(closeClass(roots, order)).toEqual(closeClass(roots));
      }),
      { numRuns: 25 },
    );
  });
});

describe('an answer is forced', () => {
  const withRequestEnd = (...messages) =>
    withAttributes(buildChatSpan(), {
      'gen_ai.input.messages': JSON.stringify([{ role: 'assistant', tool_calls: [{ id: 'a' }] }, ...messages]),
    });
  const result = (content) => ({ role: 'tool', tool_call_id: 'a', content });

  test.each([
    [[result('text'), { role: 'user', content: 'You have hit the step limit. Answer now.' }], 'turns'],
    [[result('text'), { role: 'system', content: 'Max iterations reached.' }], 'turns'],
    [[result('Tool call limit reached. Tool call read_file not executed.')], 'tool_calls'],
    [[result('text'), { role: 'user', content: 'If you have reached the step limit, say so.' }], undefined],
    [[result('Max iterations reached.')], undefined],
  ])('where the request ends with %j: %s', (messages, resource) => {
    const [run] = closeClass([buildAppSpan(...buildTurns(3), withRequestEnd(...messages))]);
    expect([run.stop_reason, run.budget?.resource]).toEqual([resource ? 'budget-exhausted' : 'success', resource]);
  });

  test('where a hand-written loop takes the tools away', () => {
    const buildCall = (parameters, finishReason) => ({
      attributes: {
        'openinference.span.kind': 'LLM',
        'llm.invocation_parameters': JSON.stringify(parameters),
        'llm.input_messages.0.message.role': 'user',
        'llm.input_messages.1.message.role': 'tool',
        'llm.input_messages.1.message.content': 'text',
        'llm.finish_reason': finishReason,
      },
    });
    const turns = Array(3).fill(buildCall({ tools: [{}] }, 'tool_calls'));
    const endings = [{ tools: [{}] }, { tools: [{}], tool_choice: 'none' }, {}];
    expect(endings.map((last) => listBudgetStops([buildAppSpan(...turns, buildCall(last, 'stop'))])[0])).toEqual([
      false,
      true,
      true,
    ]);
  });
});
