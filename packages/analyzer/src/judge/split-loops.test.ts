import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  analyzeSpans,
  buildAgentSpan,
  buildAppSpan,
  buildChatSpan,
  buildOperationSpan,
  buildReadTurns,
  buildSpans,
  buildToolSpan,
  buildTrace,
  closeRuns,
  withAttributes,
} from '../../test-support/sample-spans.ts';

const ANSWER = { role: 'assistant', content: 'Done' };
const buildUserMessage = (content) => ({ role: 'user', content });

const buildCall = (request, reply) =>
  withAttributes(buildOperationSpan('chat'), {
    'gen_ai.input.messages': JSON.stringify(request),
    'gen_ai.output.messages': JSON.stringify([reply]),
    'gen_ai.response.finish_reasons': reply.tool_calls ? 'tool_calls' : 'stop',
    'gen_ai.usage.input_tokens': 100 * request.length,
  });

/** Appends to `messages`. Reads one of `paths` a turn, and then answers unless `isCutOff`. */
function buildLoop(task: string, paths: string, isCutOff = false, messages: object[] = []) {
  messages.push(buildUserMessage(task));
  const calls = [...paths].map((path) => {
    const toolCall = { id: 'call_0', function: { name: 'read_file', arguments: JSON.stringify({ path }) } };
    const reply = { role: 'assistant', tool_calls: [toolCall] };
    const call = buildCall(messages, reply);
    messages.push(reply, { role: 'tool', tool_call_id: 'call_0', content: `text of ${path}` });
    return call;
  });
  if (isCutOff) return calls;
  calls.push(buildCall(messages, ANSWER));
  messages.push(ANSWER);
  return calls;
}

const removeContent = (call) =>
  withAttributes(call, { 'gen_ai.input.messages': undefined, 'gen_ai.output.messages': undefined });
const summarizeRuns = (calls) =>
  analyzeSpans(buildAppSpan(...calls)).map((run) => `${run.stop_reason} ${run.iterations}`);

describe.each([
  ['with content', (call) => call],
  ['without content', removeContent],
])('loops under one span, %s', (_, transform) => {
  test('are one run each where they follow each other', () => {
    const calls = [...buildLoop('A', 'ab'), ...buildLoop('B', 'abcd', true), ...buildLoop('C', 'a')];
    expect(summarizeRuns(calls.map(transform))).toEqual(['success 3', 'budget-exhausted 4', 'success 2']);
  });

  test('stay one run around a call that a tool makes for itself', () => {
    const calls = buildLoop('A', 'abc').toSpliced(2, 0, buildCall([buildUserMessage('Translate')], ANSWER));
    expect(summarizeRuns(calls.map(transform))).toEqual([transform === removeContent ? 'success 5' : 'success 4']);
  });

  test.each([1, 2])('stay one run where the loop sends %i reminders to call a tool', (reminderCount) => {
    const messages = [];
    const texts = ['A', ...Array(reminderCount).fill('Go on')];
    const calls = texts.flatMap((text, index) => buildLoop(text, `${index}`, false, messages));
    expect(summarizeRuns(calls.map(transform))).toEqual([`success ${2 * texts.length}`]);
  });

  test('are one run for each message of a person', () => {
    const messages = [];
    const calls = ['A', 'B'].flatMap((text) => buildLoop(text, 'a', false, messages));
    const timed = calls.map((call, index) => ({ ...call, time: [index * 3e6 + 2000, index * 3e6 + 1e6] }));
    expect(summarizeRuns(timed.map(transform))).toEqual(['success 2', 'success 2']);
  });

  test('are unknown and unjudged where they overlap with no unique call ids', () => {
    const calls = ['A', 'B'].flatMap((task, offset) =>
      buildLoop(task, 'abc').map((call, index) => ({ ...call, time: [index * 1e6 + offset, index * 1e6 + 9e5] })),
    );
    expect(analyzeSpans(buildAppSpan(...calls.map(transform)))).toMatchObject([
      {
        stop_reason: 'unknown',
        iterations: null,
        judged: false,
        stall: null,
        hint: expect.stringMatching(/each loop/),
      },
    ]);
  });
});

test('a failed call ends its own loop, and a retry starts none', () => {
  const failCall = (call) => ({
    ...withAttributes(call, { 'gen_ai.output.messages': undefined, 'gen_ai.response.finish_reasons': undefined }),
    error: '503',
  });
  const [first, second] = [buildLoop('A', 'ab'), buildLoop('B', 'ab')];
  expect(summarizeRuns([first[0], failCall(first[1]), failCall(second[0]), ...second])).toEqual([
    'error 2',
    'success 3',
  ]);
});

test('a loop that a tool runs is a run of its own', () => {
  expect(summarizeRuns(buildLoop('A', 'abc').toSpliced(2, 0, ...buildLoop('B', 'x')))).toEqual([
    'success 4',
    'success 2',
  ]);
});

test('a loop that writes a new prompt for each turn is one run, with its planning calls', () => {
  const calls = [...'abc'].flatMap((state) => [...buildLoop(state, state, true), ...buildLoop(`Plan ${state}`, '')]);
  expect(summarizeRuns(calls)).toEqual(['success 6']);
});

test('a sub-agent has the loop that called it as its parent', () => {
  const delegation = buildToolSpan({ tool: 'delegate' }, buildAgentSpan('worker', buildChatSpan()));
  const first = [...buildReadTurns('a'), buildChatSpan()];
  const runs = analyzeSpans(buildAppSpan(...first, buildChatSpan({ tool: 'delegate' }), delegation, buildChatSpan()));
  expect(runs.map((run) => run.parent_run_id)).toEqual([null, null, runs[1].run_id]);
});

test('the runs do not depend on the order in which spans arrive', () => {
  const spans = buildSpans(
    buildAppSpan(...buildLoop('A', 'aaaa', true), ...buildLoop('B', 'a'), ...buildLoop('A', 'a')),
  );
  const whole = buildTrace(spans);
  const facts = [...whole.listFacts()];
  fc.assert(
    fc.property(fc.shuffledSubarray(facts, { minLength: facts.length }), (shuffled) => {
      const trace = buildTrace([]);
      for (const fact of shuffled) {
        trace.add(fact);
        for (const run of trace.getRuns()) run.open();
      }
      expect(closeRuns(trace)).toEqual(closeRuns(whole));
    }),
    { numRuns: 30 },
  );
});

describe('an invocation that starts from tool results', () => {
  const buildInvocation = (calls, delay) => ({
    ...buildAgentSpan(
      'fixer',
      ...calls.map((call, index) => ({ ...call, time: [1e7 + index * 1e6, 1e7 + index * 1e6 + 9e5] })),
    ),
    time: [1e7 - delay, 1e7 + calls.length * 1e6],
  });

  test('has its stop reason, and no count of iterations', () => {
    const trace = buildTrace(buildSpans(buildInvocation(buildLoop('A', 'ab').slice(1), 5000)));
    expect(trace.getRuns()).toMatchObject([{ hasMissingSpans: false }]);
    expect(closeRuns(trace)).toMatchObject([{ stop_reason: 'success', iterations: null }]);
  });

  test('is a fragment if its span has time for an earlier turn', () => {
    expect(analyzeSpans(buildInvocation(buildLoop('A', 'ab').slice(1), 6e5))).toMatchObject([
      { stop_reason: 'unknown' },
    ]);
  });

  test('is no success for having run one turn’s tools', () => {
    const calls = [buildLoop('A', 'ab')[1], buildToolSpan({ tool: 'read_file', id: 'call_0' })];
    expect(analyzeSpans(buildInvocation(calls, 5000))).toMatchObject([{ stop_reason: 'unknown' }]);
  });
});
