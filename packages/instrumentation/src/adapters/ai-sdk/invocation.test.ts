import { DEFAULT_CONFIG } from '@loopledger/ledger';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import * as ai from 'ai';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { LoopRecorder } from '../../recorder/recorder.ts';
import { withRunOptions } from '../../recorder/scope.ts';
import { MIN_CAP_TIMEOUT_MS } from '../shared/turn-cap.ts';
import { aiSdkHooks } from './index.ts';
import { readPastSteps, summarizePrompt } from './prompt.ts';
import { CLIENT_TOOL_TIMEOUT_MS, NEXT_STEP_TIMEOUT_MS } from './waiting-runs.ts';

const exporter = new InMemorySpanExporter();
const recorder = new LoopRecorder({ config: DEFAULT_CONFIG });
recorder.provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
const sdk = { ...ai };
aiSdkHooks[0].patch(sdk, recorder, '7.0.0');

const inputSchema = ai.jsonSchema({ type: 'object' });
const tools = { read_file: { inputSchema, execute: ({ path }) => `The text of ${path}.` }, confirm: { inputSchema } };
const createMessages = (content = 'Look.') => [{ role: 'user', content }];

/** Makes a single step that calls `toolName`, or answers, and appends it to `messages`. Call ids repeat. */
async function runStep(messages, toolName?: string, path = 'alder', stopWhen?: () => boolean): Promise<void> {
  const call = { type: 'tool-call', toolCallId: 'call_0', toolName, input: JSON.stringify({ path }) };
  const doGenerate = async () => ({
    content: [toolName ? call : { type: 'text', text: 'Done.' }],
    finishReason: { unified: toolName ? 'tool-calls' : 'stop' },
    usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
    warnings: [],
  });
  const model = {
    specificationVersion: 'v4',
    provider: 'scripted',
    modelId: 'scripted',
    supportedUrls: {},
    doGenerate,
  };
  messages.push(...(await sdk.generateText({ model, tools, messages, stopWhen })).responseMessages);
}

const getRuns = () =>
  exporter
    .getFinishedSpans()
    .filter(({ attributes }) => 'loop.run.iterations' in attributes)
    .map(
      ({ attributes }) => `${attributes['loop.stop_reason'] ?? 'unknown'} after ${attributes['loop.run.iterations']}`,
    );

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => {
  vi.runAllTimers().useRealTimers();
  vi.restoreAllMocks();
  exporter.reset();
});

it.each([
  ['read_file', NEXT_STEP_TIMEOUT_MS],
  ['confirm', CLIENT_TOOL_TIMEOUT_MS],
])('ends a single step that calls %s as a success after %i ms', async (tool, timeoutMs) => {
  await runStep(createMessages(), tool);
  vi.advanceTimersByTime(timeoutMs - 1);
  expect(getRuns()).toEqual([]);
  vi.advanceTimersByTime(1);
  expect(getRuns()).toEqual(['success after 1']);
});

it('ends a single step at once in a serverless process', async () => {
  vi.spyOn(recorder, 'isServerless', 'get').mockReturnValue(true);
  await runStep(createMessages(), 'read_file');
  expect(getRuns()).toEqual(['success after 1']);
});

it('reports a stalled loop soon after the app leaves it', async () => {
  const messages = createMessages();
  for (let step = 0; step < 5; step++) await runStep(messages, 'read_file');
  vi.advanceTimersByTime(MIN_CAP_TIMEOUT_MS);
  expect(getRuns()).toEqual(['budget-exhausted after 5']);
});

it('does not take a turn for the cap that the same loop has continued after', async () => {
  await withRunOptions({ taskClass: 'audit' }, async () => {
    for (const paths of [
      ['alder', 'birch', 'cedar'],
      ['elm', 'fir'],
    ]) {
      const messages = createMessages(paths[0]);
      for (const path of paths) await runStep(messages, 'read_file', path);
    }
  });
  vi.runAllTimers();
  expect(getRuns()).toEqual(['budget-exhausted after 3', 'unknown after 2']);
});

it("does not take a stalled run that the app's own counter ends for a success", async () => {
  let stepCount = 0;
  await runStep(createMessages(), 'read_file', 'alder', () => ++stepCount === 6);
  expect(getRuns()).toEqual(['unknown after 6']);
});

it('keeps interleaved conversations with the same call ids apart', async () => {
  const [first, second] = [createMessages('First.'), createMessages('Second.')];
  await runStep(first, 'read_file');
  await runStep(second, 'read_file');
  // Copies, as a chat route receives them.
  const copy = structuredClone(first);
  await runStep(copy, 'read_file', 'birch');
  await runStep(structuredClone(second));
  await runStep(structuredClone(copy));
  expect(getRuns()).toEqual(['success after 2', 'success after 3']);
});

it("starts a new run at a person's next message", async () => {
  const messages = createMessages();
  await runStep(messages, 'read_file');
  await runStep([...messages, ...createMessages('Something else.')]);
  vi.runAllTimers();
  expect(getRuns()).toEqual(['success after 1', 'success after 1']);
});

it('reads tool results from the useChat messages of ai 4', () => {
  const toolInvocation = { state: 'result', toolCallId: 'call_1', toolName: 'confirm', result: 'yes' };
  const { results } = summarizePrompt([{ role: 'assistant', content: '', parts: [{ toolInvocation }] }]);
  expect([...results.values()]).toEqual([{ value: 'yes', failed: false }]);
});

it('reads the past steps from the useChat messages of ai 4', () => {
  const toolInvocations = [0, 1, 1].map((step) => ({ step, toolCallId: 'call', toolName: 'confirm', result: step }));
  const steps = readPastSteps(summarizePrompt([...createMessages(), { role: 'assistant', toolInvocations }]));
  expect(steps.map((calls) => calls.map(({ result }) => result.value))).toEqual([[0], [1, 1]]);
});
