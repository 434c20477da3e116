import { describe, expect, it } from 'vitest';
import { AGENT, filterRunSpans, NODE_SDK, runScript } from '../../instrumentation/run-script.ts';

const INSTRUMENTATION = "import { LoopInstrumentation } from '@loopledger/instrumentation';";
const LATER_AGENT = "const { runAgent } = await import('./instrumentation/apps/agent.ts');";

describe("with the app's own SDK", () => {
  it('joins one that starts late, and does not block it', async () => {
    const app = await runScript(
      `${AGENT} ${NODE_SDK}
      await runAgent({ name: 'early' });
      const sdk = startSdk();
      await trace.getTracer('app').startActiveSpan('request', async (span) => {
        await runAgent({ name: 'late', turns: 2, onTool: () => void trace.getTracer('app').startSpan('query').end() });
        span.end();
      });
      await sdk.shutdown();`,
      { OTEL_SERVICE_NAME: 'fallback' },
    );
    const findSpans = (name: string) => app.spans.filter((span) => span.name === name);
    const [late] = findSpans('invoke_agent late');
    expect(filterRunSpans(app.spans)).toHaveLength(2);
    expect(findSpans('invoke_agent early')[0].resource).toMatchObject({
      'service.name': 'fallback',
      'loop.private_export': true,
    });
    expect(late.resource['loop.private_export']).toBeUndefined();
    expect(late).toMatchObject({ resource: { 'service.name': 'app' }, parentSpanId: findSpans('request')[0].spanId });
    expect(findSpans('query')[0].parentSpanId).toBe(
      findSpans('execute_tool read_file').find((span) => span.traceId === late.traceId).spanId,
    );
  });

  it('joins a 2.x provider that an older copy of the API registered', async () => {
    const app = await runScript(`${AGENT}
      import { trace } from 'otel-api-1.9';
      import { BatchSpanProcessor, NodeTracerProvider } from 'otel-sdk-2';
      import { OTLPTraceExporter } from 'otel-exporter-2';
      const provider = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())] });
      trace.setGlobalTracerProvider(provider);
      await runAgent();
      await provider.shutdown();`);
    expect(app.spans.map((span) => span.resource['telemetry.sdk.version'][0])).toEqual(Array(6).fill('2'));
  });

  it('loses no span to its default queue in runs that never yield to the event loop', async () => {
    const app = await runScript(`${AGENT} ${NODE_SDK}
      const sdk = startSdk();
      for (let run = 0; run < 100; run++) await runAgent({ turns: 25 });
      await sdk.shutdown();`);
    expect(app.spans).toHaveLength(100 * 50);
  });

  it('ends open runs before that SDK shuts down', async () => {
    const app = await runScript(`${AGENT} ${NODE_SDK}
      const sdk = startSdk();
      await runAgent({ onTool: () => sdk.shutdown().then(() => process.exit()) });`);
    expect(app.runs).toMatchObject([{ 'loop.run.abandoned': true }]);
  });

  it('takes the task class from the API, then baggage, then the process, and hands none to a child', async () => {
    const app = await runScript(
      `${AGENT} ${NODE_SDK} import { withRunOptions } from '@loopledger/instrumentation';
      const sdk = startSdk();
      const baggage = propagation.createBaggage({ 'loop.task_class': { value: 'from-baggage' } });
      const withChild = (name) => runAgent({ name, turns: 2, onTool: async () => void (await runAgent({ name: name + ' child' })) });
      await context.with(propagation.setBaggage(context.active(), baggage), async () => {
        await withRunOptions({ taskClass: 'from-api' }, () => withChild('api'));
        await withChild('baggage');
      });
      await sdk.shutdown();`,
      { LOOPLEDGER_TASK_CLASS: 'from-process' },
    );
    expect(Object.fromEntries(app.runs.map((run) => [run['gen_ai.agent.name'], run['loop.task_class']]))).toEqual({
      api: 'from-api',
      'api child': 'from-process',
      baggage: 'from-baggage',
      'baggage child': 'from-process',
    });
  });
});

describe('LoopInstrumentation', () => {
  const capped = { 'loop.stop_reason': 'budget-exhausted', 'loop.run.iterations': 4, 'loop.task_class': 'billing' };
  const start = "const sdk = startSdk({ instrumentations: [new LoopInstrumentation({ taskClass: 'billing' })] });";
  const work = 'await runAgent({ turns: 9, cap: 4 }); await sdk.shutdown();';

  it.each([
    ['alone', []],
    ['beside register', undefined],
  ])('records a run once, %s', async (_, nodeArgs) => {
    const app = await runScript(`${NODE_SDK} ${INSTRUMENTATION} ${start} ${LATER_AGENT} ${work}`, {}, nodeArgs);
    expect(app).toMatchObject({ stderr: '', runs: [{ ...capped, 'loop.budget.limit': 4 }] });
    expect(app.spans).toHaveLength(9);
  });

  it('still records the AI SDK when that was imported first, and infers its cap', async () => {
    const app = await runScript(`${AGENT} ${NODE_SDK} ${INSTRUMENTATION} ${start} ${work}`, {}, []);
    expect(app.runs).toMatchObject([{ ...capped, 'loop.run.inferred': true, 'loop.run.judged': true }]);
    expect(app.stderr).toBe('');
  });

  it('annotates the spans of @ai-sdk/otel there too', async () => {
    const peer = "import { registerTelemetry } from 'ai'; import { OpenTelemetry } from '@ai-sdk/otel';";
    const register = 'registerTelemetry(new OpenTelemetry());';
    for (const order of [
      `${start} ${register}`,
      `const sdk = startSdk(); ${register} new LoopInstrumentation({ taskClass: 'billing' });`,
    ]) {
      const app = await runScript(`${AGENT} ${NODE_SDK} ${INSTRUMENTATION} ${peer} ${order} ${work}`, {}, []);
      expect(app.runs).toMatchObject([capped]);
      expect(new Set(app.spans.map((span) => `${span.scope} ${span.traceId}`)).size).toBe(1);
      expect(
        app.spans.filter((span) => span.name.startsWith('step') && span.attributes['loop.delta_kind']),
      ).toHaveLength(4);
    }
  });

  it('limits the AI SDK when that was imported first', async () => {
    const env = { LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: '2' };
    const app = await runScript(`${AGENT} ${NODE_SDK} ${INSTRUMENTATION} ${start} ${work}`, env, []);
    const stopped = { 'loop.stop_reason': 'budget-exhausted', 'loop.run.iterations': 2, 'loop.enforced': true };
    expect(app).toMatchObject({ code: 0, runs: [stopped] });
  });

  it('records nothing once disabled', async () => {
    const app = await runScript(
      `${NODE_SDK} ${INSTRUMENTATION}
      const instrumentation = new LoopInstrumentation();
      const sdk = startSdk({ instrumentations: [instrumentation] });
      ${LATER_AGENT}
      instrumentation.disable();
      ${work}`,
      {},
      [],
    );
    expect(app).toMatchObject({ code: 0, spans: [] });
  });
});
