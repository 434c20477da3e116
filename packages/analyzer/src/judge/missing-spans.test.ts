import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildOperationSpan,
  buildReadCall,
  buildSpans,
  buildToolSpan,
  buildTrace,
  buildTurn,
  withAttributes,
} from '../../test-support/sample-spans.ts';

const calls = ['a', 'b', 'c'].map((path) => ({ ...buildReadCall(path), id: `call_${path}` }));
const turns = calls.flatMap((call) => buildTurn(call));

/** Spans that follow each other without a pause, each a second long. */
const withTimes = (children) =>
  children.map((spec, index) => ({ ...spec, time: [(index + 1) * 1e6, (index + 2) * 1e6] }));
const buildRunSpans = (children) =>
  buildSpans({ ...buildAgentSpan('fixer', ...withTimes(children)), time: [1e6, (children.length + 1) * 1e6] });
const hasMissingSpans = (spans) => buildTrace(spans).getRuns()[0].hasMissingSpans;

describe('a run without loop attributes', () => {
  const spans = buildRunSpans([...turns, buildChatSpan()]);

  test('is whole with all of its spans, also if it is open or ends on a tool call', () => {
    expect([spans, spans.slice(0, -1), buildRunSpans(turns)].map(hasMissingSpans)).toEqual([false, false, false]);
  });

  test.each([[[0]], [[3, 4]]])('shows by call ids alone that spans %j are missing', (lostIndexes) => {
    const openRunSpans = spans.slice(0, -1).filter((_, index) => !lostIndexes.includes(index));
    expect(hasMissingSpans(openRunSpans)).toBe(true);
  });

  test('shows the loss of any spans, once one tool span shows that tools have spans', async () => {
    const children = spans.slice(0, -1);
    await fc.assert(
      fc.property(fc.subarray(children, { maxLength: children.length - 1 }), (arrived) => {
        fc.pre(arrived.length === 0 || arrived.some(({ attributes }) => attributes.has('gen_ai.tool.name')));
        expect(hasMissingSpans([...arrived, spans.at(-1)])).toBe(true);
      }),
    );
  });
});

test('a run of ours lacks spans until each iteration has its verdict', () => {
  const buildIteration = (iteration) =>
    withAttributes(buildChatSpan(), {
      'loop.run.id': 'r',
      'loop.iteration': iteration,
      'loop.delta_kind': 'state-change',
    });
  const totals = {
    'loop.run.id': 'r',
    'loop.run.iterations': 3,
    'loop.run.judged': true,
    'loop.stop_reason': 'success',
  };
  const [first, second, third, root] = buildSpans(
    withAttributes(buildAgentSpan('fixer', ...[1, 2, 3].map(buildIteration)), totals),
  );
  expect(
    [
      [first, second, third, root],
      [first, second],
    ].map(hasMissingSpans),
  ).toEqual([false, false]);
  expect([[root], [first, second, root], [first, third]].map(hasMissingSpans)).toEqual([true, true, true]);
});

describe('tool spans from a clock that is', () => {
  const skewTools = (children, offset) =>
    withTimes(children).map((spec, index) =>
      index % 2 === 1
        ? { ...spec, time: spec.time.map((time) => time + offset + 1e7) }
        : { ...spec, time: spec.time.map((time) => time + 1e7) },
    );

  test.each([-4.5e6, 1.5e6, 9e6])('%d microseconds off stay with the calls that asked for them', (offset) => {
    const [run] = analyzeSpans({
      ...buildAgentSpan('fixer', ...skewTools([...turns, buildChatSpan()], offset)),
      time: [11e6, 18e6],
    });
    expect(run).toMatchObject({ stop_reason: 'success', iterations: 4, tool_calls: 3 });
    expect(run.turns.map((turn) => turn.calls.length)).toEqual([1, 1, 1, 0]);
  });

  test('ahead do not follow the answer, even with no call ids', () => {
    const buildCall = (reason) =>
      withAttributes(buildOperationSpan('chat'), { 'gen_ai.response.finish_reasons': [reason] });
    const children = [buildCall('tool_calls'), buildToolSpan({ tool: 'read_file' }), buildCall('stop')];
    expect(analyzeSpans({ ...buildAppSpan(...skewTools(children, 3e6)), time: [11e6, 14e6] })).toMatchObject([
      { stop_reason: 'success', tool_calls: 1 },
    ]);
  });
});
