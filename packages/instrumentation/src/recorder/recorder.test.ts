import { DEFAULT_CONFIG, validateConfig } from '@loopledger/ledger';
import {
  InMemorySpanExporter,
  SimpleSpanProcessor,
  type SpanProcessor,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import * as fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Run } from '../core/run.ts';
import { LoopRecorder } from './recorder.ts';
import { withRunOptions } from './scope.ts';
import { closeRuns } from './shutdown.ts';

function createTestRecorder(...processors: SpanProcessor[]) {
  const exporter = new InMemorySpanExporter();
  const recorder = new LoopRecorder({ config: DEFAULT_CONFIG });
  recorder.provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter }), ...processors] });
  const filterAttributes = (key: string) =>
    exporter
      .getFinishedSpans()
      .map((span) => span.attributes)
      .filter((attributes) => key in attributes);
  return {
    start: (more = {}) => recorder.startRun({ framework: 'test', ...more }),
    spans: () => exporter.getFinishedSpans(),
    runs: () => filterAttributes('loop.run.iterations'),
    turns: () => filterAttributes('loop.action'),
  };
}

const buildCall = (path: string, id = 'call') => ({ id, tool: 'read_file', arguments: { path } });

function readFile(run: Run, path: string): void {
  run.onModelCallStart({});
  run.onModelCallEnd({ calls: [buildCall(path)] });
  run.onToolCallEnd(buildCall(path), { value: `text of ${path}`, failed: false });
}

afterEach(() => vi.restoreAllMocks());

describe('a run', () => {
  it('shows each verdict while it is still going', () => {
    const { start, turns, runs } = createTestRecorder();
    const run = start();
    for (let turn = 0; turn < 4; turn++) readFile(run, 'a');
    expect(turns().map((turn) => turn['loop.allowed_next'])).toEqual([true, true, false]);
    expect(runs()).toEqual([]);
    run.end({ reason: 'success' });
  });

  it('counts a retried model call once, but not without end', () => {
    const { start, runs, turns } = createTestRecorder();
    const run = start();
    for (let tries = 0; tries < 25; tries++) {
      run.onModelCallStart({});
      run.onModelCallError(new RangeError('secret'));
    }
    run.end({ reason: 'error' });
    expect(runs()).toMatchObject([{ 'loop.run.iterations': 3 }]);
    expect(turns()).toMatchObject(Array(3).fill({ 'loop.delta_kind': 'unknown', 'error.type': 'RangeError' }));
  });

  it('keeps its id, numbering and memory across a pause', () => {
    const { start, runs, turns } = createTestRecorder();
    const first = start();
    readFile(first, 'a');
    first.end({ reason: 'needs-human', resumeKey: 'approval' });
    const second = start({ resumeKey: 'approval' });
    readFile(second, 'b');
    second.end({ reason: 'success' });
    expect(runs()[1]).toMatchObject({
      'loop.run.id': first.id,
      'loop.run.attempt': 2,
      'loop.run.iterations': 2,
      'loop.run.tool_calls': 2,
    });
    expect(turns().map((turn) => turn['loop.iteration'])).toEqual([1, 2]);
  });

  it('stays stopped for a loop that carries on after its end', async () => {
    const recorder = new LoopRecorder({
      config: validateConfig({ mode: 'enforce', budget: { max_turns: 2 } }, 'test'),
    });
    recorder.provider = new TracerProvider();
    const run = recorder.startRun({ framework: 'test' });
    while ((await run.onModelCallStart({})).kind === 'proceed') run.onModelCallEnd({ calls: [buildCall('a')] });
    run.end({ reason: 'success' });
    expect([await run.onModelCallStart({}), await run.onToolCallStart(buildCall('b'))]).toMatchObject([
      { kind: 'stop' },
      { kind: 'answer' },
    ]);
  });

  it('is no run when it was tentative and called nothing', () => {
    const { start, spans } = createTestRecorder();
    start({ name: 'pipeline', tentative: true }).end({ reason: 'success' });
    expect(spans().map(({ name, attributes }) => [name, attributes])).toEqual([['pipeline', {}]]);
  });

  it("puts a sub-agent beneath its tool's span, and does not hand it the parent's options", () => {
    const { start, spans, runs } = createTestRecorder();
    const parent = withRunOptions({ taskClass: 'refunds' }, () => {
      const run = start();
      run.onModelCallStart({});
      run.withinToolCall(buildCall('a'), () => start({ name: 'helper' }).end({ reason: 'success' }));
      return run;
    });
    parent.end({ reason: 'success' });
    const findSpan = (name: string) => spans().find((span) => span.name === name);
    expect(runs()).toMatchObject([
      { 'loop.task_class': 'helper', 'loop.run.parent_id': parent.id },
      { 'loop.task_class': 'refunds' },
    ]);
    expect(findSpan('invoke_agent helper').parentSpanContext).toEqual(findSpan('execute_tool read_file').spanContext());
  });

  it('records its tenant and conversation, also on a sub-agent', () => {
    const { start, runs } = createTestRecorder();
    const run = start({ conversationId: 'from-framework', options: { tenant: 42, conversationId: 'thread-1' } });
    start({ parent: run, conversationId: undefined }).end({ reason: 'success' });
    run.end({ reason: 'success' });
    expect(runs()).toMatchObject(Array(2).fill({ 'loop.tenant': '42', 'gen_ai.conversation.id': 'thread-1' }));
  });

  it('records what a price depends on', () => {
    const { start, turns } = createTestRecorder();
    const run = start();
    run.onModelCallStart({ model: 'claude', provider: 'amazon-bedrock' });
    const usage = { cachedInputTokens: 5, cacheWriteTokens: 4, cacheWriteHourTokens: 3, serviceTier: 'priority' };
    run.onModelCallEnd({ calls: [], usage });
    run.end({ reason: 'success' });
    expect(turns()[0]).toMatchObject({
      'gen_ai.provider.name': 'aws.bedrock',
      'gen_ai.request.model': 'claude',
      'gen_ai.usage.cache_read.input_tokens': 5,
      'gen_ai.usage.cache_creation.input_tokens': 4,
      'loop.usage.cache_creation_1h.input_tokens': 3,
      'loop.usage.service_tier': 'priority',
    });
  });

  it('ends at a time that is reported late, but not before its last call', () => {
    const { start, spans } = createTestRecorder();
    const run = start();
    readFile(run, 'a');
    run.end({ reason: 'success', endedAt: 0 });
    expect(spans().at(-1).endTime).toEqual(spans().find(({ name }) => name.startsWith('execute_tool')).endTime);
  });

  it('is abandoned at shutdown, however many are open', () => {
    const { start, runs } = createTestRecorder();
    const open = Array.from({ length: 600 }, () => start());
    open[0].end({ reason: 'success' });
    closeRuns();
    expect(runs().filter((run) => run['loop.run.abandoned'])).toHaveLength(599);
  });

  it.each(['onStart', 'onEnd'])("goes on being judged when the app's span processor throws in %s", (hook) => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const fail = () => {
      throw new Error('broken');
    };
    const run = createTestRecorder({
      onStart() {},
      onEnd() {},
      forceFlush: async () => {},
      shutdown: async () => {},
      [hook]: fail,
    }).start();
    for (let turn = 0; turn < 3; turn++) readFile(run, 'a');
    expect(run.end({ reason: 'success' }).ledger.map((entry) => entry.allowedNext)).toEqual([true, true, false]);
  });

  it('gives each iteration one verdict and exports no content, whatever it is told and in whatever order', async () => {
    const warn = vi.spyOn(console, 'warn');
    const call = fc.record({
      id: fc.constantFrom('a', 'b', ''),
      tool: fc.constantFrom('read', 'write'),
      arguments: fc.anything(),
    });
    const content = fc
      .anything({ withBigInt: true, withMap: true, withTypedArray: true })
      .map((value) => ['canary', value]);
    const event = fc.oneof(
      fc.constant((run: Run) => run.onModelCallStart({})),
      fc.constant((run: Run) => run.onModelCallError(new Error('canary'))),
      fc.array(call, { maxLength: 3 }).map((calls) => (run: Run) => run.onModelCallEnd({ calls, text: 'canary' })),
      call.map((each) => (run: Run) => run.onToolCallStart(each)),
      fc.tuple(call, content, fc.boolean()).map(
        ([each, value, failed]) =>
          (run: Run) =>
            run.onToolCallEnd(each, { value, failed }),
      ),
    );
    await fc.assert(
      fc.property(fc.array(event, { maxLength: 40, size: 'max' }), (events) => {
        const { start, spans, runs, turns } = createTestRecorder();
        const run = start({ prompt: 'canary' });
        for (const apply of events) apply(run);
        run.end({ reason: 'error', error: new Error('canary') });
        const numbers = Array.from({ length: runs()[0]['loop.run.iterations'] as number }, (_, index) => index + 1);
        expect(turns().map((turn) => turn['loop.iteration'])).toEqual(numbers);
        expect(
          JSON.stringify(spans().map(({ name, attributes, status, events }) => [name, attributes, status, events])),
        ).not.toContain('canary');
      }),
    );
    expect(warn).not.toHaveBeenCalled();
  });
});
