import { SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { UnsentSpanTracker } from './unsent-spans.ts';

// The tracker imports its timer from node:timers, which fake timers do not replace.
vi.mock('node:timers', () => ({ setInterval: (callback, delayMs) => setInterval(callback, delayMs) }));
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** The exporter fails the span `failed` and never answers for `slow`. A processor filters out `filtered`. */
function createTrackedProvider() {
  const exporter = {
    export: ([{ name }], onResult) => name === 'slow' || onResult({ code: name === 'failed' ? 1 : 0 }),
    shutdown: async () => {},
  };
  const processor = new SimpleSpanProcessor({ exporter });
  const onEnd = processor.onEnd.bind(processor);
  processor.onEnd = (span) => (span.name === 'filtered' ? undefined : onEnd(span));
  const provider = new TracerProvider({ spanProcessors: [processor] });
  const recovered = [];
  const tracker = new UnsentSpanTracker(provider, exporter, 'http://collector', (span) => recovered.push(span));
  const endSpan = (name: string, attributes: object = { 'loop.run.id': 'a' }) =>
    provider.getTracer('test').startSpan(name, { attributes }).end();
  return { tracker, recovered, endSpan, getNames: () => recovered.map(({ name }) => name) };
}

it('recovers a failed span at once, a filtered one after a delay, and one in flight only at exit', async () => {
  const { tracker, endSpan, getNames } = createTrackedProvider();
  for (const name of ['sent', 'failed', 'filtered', 'slow']) endSpan(name);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(getNames()).toEqual(['failed']);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(getNames()).toEqual(['failed', 'filtered']);
  tracker.recoverAll();
  expect(getNames()).toEqual(['failed', 'filtered', 'slow']);
});

it("recovers neither a peer's content nor a span outside a run", () => {
  const { tracker, endSpan, recovered } = createTrackedProvider();
  endSpan('filtered', {});
  endSpan('filtered', { 'loop.run.id': 'a', 'openinference.span.kind': 'LLM', 'input.value': 'secret' });
  tracker.recoverAll();
  expect(recovered.map(({ attributes }) => attributes)).toEqual([
    { 'gen_ai.operation.name': 'chat', 'loop.run.id': 'a' },
  ]);
});
