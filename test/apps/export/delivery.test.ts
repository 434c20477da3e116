import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposable } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startAnalyzer } from '../../../examples/support/analyzer.ts';
import { createIsolatedEnvironment, REGISTER } from '../../../examples/support/child.ts';
import { serveOnLoopback } from '../../../examples/support/loopback.ts';
import { AGENT, filterRunSpans, NODE_SDK, runScript } from '../../instrumentation/run-script.ts';
import { parseSpans } from '../../support/otlp-capture.ts';

const SUCCESS = { 'loop.stop_reason': 'success', 'loop.run.iterations': 3 };
const AI_SDK_SPANS = `import { registerTelemetry } from 'ai'; import { OpenTelemetry } from '@ai-sdk/otel';
  registerTelemetry(new OpenTelemetry());`;
const RATIO_SAMPLER = "import { TraceIdRatioBasedSampler } from '@opentelemetry/sdk-trace';";

async function startTestAnalyzer(options = {}) {
  const analyzer = await startAnalyzer(options);
  onTestFinished(async () => void (await analyzer.stop()));
  return analyzer;
}

/** Records each request, and accepts it. */
async function startRecordingEndpoint() {
  const requests = [];
  const endpoint = await serveOnLoopback(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    response.end();
  });
  onTestFinished(() => endpoint.close());
  return { url: endpoint.url, requests };
}

describe('LOOPLEDGER_ENDPOINT', () => {
  it.each([
    ['no SDK', '', { OTEL_TRACES_SAMPLER: 'always_off' }],
    ['a disabled SDK', 'startSdk();', { OTEL_SDK_DISABLED: 'true' }],
    ['an SDK that samples nothing', 'startSdk();', { OTEL_TRACES_SAMPLER: 'always_off' }],
    ['an SDK that exports elsewhere', `startSdk(); ${AI_SDK_SPANS}`, {}],
  ])('gets every run and its sub-agent with %s', async (_, setUp, env) => {
    const analyzer = await startTestAnalyzer();
    const app = await runScript(
      `${AGENT} ${NODE_SDK} ${setUp}
      await runAgent({ name: 'parent', turns: 2, onTool: async () => void (await runAgent({ name: 'child' })) });`,
      { LOOPLEDGER_ENDPOINT: analyzer.url, ...env },
    );
    const runs = (await analyzer.finishedRuns(2)).toSorted((a, b) => a.iterations - b.iterations);
    expect(app.stderr).toBe('');
    expect(runs).toMatchObject([
      { task_class: 'parent', stop_reason: 'success', iterations: 2, tool_calls: 1, judged: true, tokens: 30 },
      { task_class: 'child', iterations: 3, parent_run_id: runs[0].run_id, trace_id: runs[0].trace_id },
    ]);
  });

  it.each([
    ['our spans', ''],
    ['the spans of @ai-sdk/otel', AI_SDK_SPANS],
  ])("counts a run once when the app's provider also delivers %s", async (_, peer) => {
    const analyzer = await startTestAnalyzer();
    await runScript(`${AGENT} ${NODE_SDK} const sdk = startSdk(); ${peer} await runAgent(); await sdk.shutdown();`, {
      ...analyzer.env,
      LOOPLEDGER_ENDPOINT: analyzer.url,
    });
    expect(await analyzer.finishedRuns(1)).toMatchObject([
      { service: 'app', iterations: 3, tool_calls: 2, tokens: 45 },
    ]);
    expect(await analyzer.metric('loop_runs_total')).toBe(1);
    expect(await analyzer.metric('loop_tokens_total')).toBe(45);
  });

  it("gets protobuf with its own token, and neither content nor the vendor's headers", async () => {
    const endpoint = await startRecordingEndpoint();
    const app = await runScript(
      `${AGENT} ${NODE_SDK} const sdk = startSdk(); ${AI_SDK_SPANS} await runAgent(); await sdk.shutdown();`,
      {
        LOOPLEDGER_ENDPOINT: `${endpoint.url}/`,
        LOOPLEDGER_SEND_TOKEN: 'a=b,c',
        OTEL_EXPORTER_OTLP_HEADERS: 'x-key=vendor',
      },
    );
    expect(JSON.stringify(app.spans.map((span) => span.attributes))).toContain('Read the files.');
    const headers = { authorization: 'Bearer a=b,c', 'content-type': 'application/x-protobuf' };
    expect(endpoint.requests[0]).toMatchObject({ url: '/v1/traces', headers });
    expect(JSON.stringify(endpoint.requests)).not.toMatch(/Read the files|The text of|vendor/);
  });

  it('leaves a separate OTLP endpoint its spans', async () => {
    const endpoint = await startRecordingEndpoint();
    const app = await runScript(`${AGENT} await runAgent();`, { LOOPLEDGER_ENDPOINT: endpoint.url });
    expect(app.runs).toMatchObject([SUCCESS]);
    expect(endpoint.requests).not.toEqual([]);
  });
});

describe("without LOOPLEDGER_ENDPOINT, with the app's SDK", () => {
  const TWENTY_RUNS = 'for (let count = 0; count < 20; count++) await runAgent();';

  it('exports the runs that a sampler in code drops, and doubles none', async () => {
    const app = await runScript(`${AGENT} ${NODE_SDK} ${RATIO_SAMPLER}
      const sdk = startSdk({ sampler: new TraceIdRatioBasedSampler(0.5) }); ${TWENTY_RUNS} await sdk.shutdown();`);
    expect(app.runs).toMatchObject(Array(20).fill(SUCCESS));
    expect(app.spans.map((span) => span.resource['service.name'])).toEqual(Array(120).fill('app'));
  });

  it.each(['', 'const sdk = startSdk();'])(
    'obeys OTEL_TRACES_SAMPLER, and says that it drops runs: %s',
    async (setUp) => {
      const env = { OTEL_TRACES_SAMPLER: 'traceidratio', OTEL_TRACES_SAMPLER_ARG: '0.1' };
      const app = await runScript(`${AGENT} ${NODE_SDK} ${setUp} ${TWENTY_RUNS}`, env);
      expect(app.runs.length).toBeLessThan(15);
      expect(app.spans).toHaveLength(6 * app.runs.length);
      expect(app.stderr).toContain('Set LOOPLEDGER_ENDPOINT');
    },
  );

  it.each([
    ['calls process.exit', 'process.exit();'],
    ['ends without shutting its SDK down', ''],
    ['exits during an export', 'trace.getTracerProvider().getDelegate().forceFlush(); process.exit();'],
  ])('delivers a finished run when the app %s', async (_, ending) => {
    const app = await runScript(`${AGENT} ${NODE_SDK} startSdk(); ${AI_SDK_SPANS} await runAgent(); ${ending}`);
    expect(app).toMatchObject({ stderr: '', runs: [SUCCESS] });
  });

  it('sends to an endpoint that is set in code', async () => {
    const app = await runScript(`${AGENT} ${NODE_SDK}
      import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
      const url = process.env.OTEL_EXPORTER_OTLP_ENDPOINT + '/v1/traces';
      delete process.env.OTEL_EXPORTER_OTLP_ENDPOINT;
      startSdk({ traceExporter: new OTLPTraceExporter({ url }) }); await runAgent(); process.exit();`);
    expect(app).toMatchObject({ stderr: '', runs: [SUCCESS] });
  });

  it.each(['', 'startSdk();'])('delivers over gRPC at exit: %s', async (setUp) => {
    const analyzer = await startTestAnalyzer();
    const app = await runScript(`${AGENT} ${NODE_SDK} ${setUp} await runAgent(); process.exit();`, {
      OTEL_EXPORTER_OTLP_ENDPOINT: analyzer.grpcUrl,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
    });
    expect(app.stderr).toBe('');
    expect(await analyzer.finishedRuns(1)).toMatchObject([{ stop_reason: 'success', iterations: 3 }]);
  });
});

describe('worker.terminate()', () => {
  const buildScript = (execArgv: string[]) => `import { Worker } from 'node:worker_threads';
    const worker = new Worker(new URL('./instrumentation/apps/worker.ts', import.meta.url), { execArgv: ${JSON.stringify(execArgv)} });
    worker.once('message', () => worker.terminate().then(() => process.exit()));`;

  it.each([
    ['both threads load', REGISTER],
    ['only the worker loads', []],
  ])('loses no finished run when %s the instrumentation', async (_, nodeArgs) => {
    expect(await runScript(buildScript(REGISTER), {}, nodeArgs)).toMatchObject({ stderr: '', runs: [SUCCESS] });
  });
});

describe('an outage', () => {
  // The OTLP exporters give up after their timeout, which is shortened here.
  const env = { OTEL_EXPORTER_OTLP_TIMEOUT: '200', OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };

  it.each([
    ['the private exporter', ''],
    ["the app's exporter", 'startSdk();'],
  ])('loses no run of %s', async (_, setUp) => {
    const reserved = await serveOnLoopback(async () => {});
    await reserved.close();
    const script = `${AGENT} ${NODE_SDK} import { flush } from '@loopledger/instrumentation'; ${setUp}
      for (let count = 0; count < 10; count++) { await runAgent(); await flush(); }
      console.log('recorded');
      process.stdin.resume();`;
    const child = spawn(process.execPath, [...REGISTER, '--input-type=module', '--eval', script], {
      cwd: new URL('../..', import.meta.url),
      env: { ...createIsolatedEnvironment(tmpdir()), ...env, OTEL_EXPORTER_OTLP_ENDPOINT: reserved.url },
    });
    onTestFinished(() => void child.kill());
    await once(child.stdout, 'data');

    const runIds = new Set();
    const { promise: allDelivered, resolve } = Promise.withResolvers<void>();
    const server = createServer(async (request, response) => {
      for (const span of filterRunSpans(parseSpans(await json(request)))) runIds.add(span.attributes['loop.run.id']);
      response.end('{}');
      if (runIds.size >= 10) resolve();
    }).listen(Number(new URL(reserved.url).port), '127.0.0.1');
    onTestFinished(() => server.close().closeAllConnections());
    await allDelivered;
    expect(runIds.size).toBe(10);
  });
});

describe('a serverless platform, emulated by a kill as soon as it may freeze the process', () => {
  const FREEZE = "process.kill(process.pid, 'SIGKILL');";
  const LAMBDA_ENV = { AWS_LAMBDA_FUNCTION_NAME: 'reconcile' };

  it('gets the run of a Lambda handler that does not flush', async () => {
    const app = await runScript(`${AGENT} await runAgent(); ${FREEZE}`, LAMBDA_ENV);
    expect(app).toMatchObject({ code: null, runs: [SUCCESS] });
    expect(app.spans[0].resource['service.name']).toBe('reconcile');
  });

  it.each(['', 'startSdk();'])(
    "gets the run of a Vercel function through the request's waitUntil: %s",
    async (setUp) => {
      const app = await runScript(`${AGENT} ${NODE_SDK} ${setUp}
      const pending = [];
      globalThis[Symbol.for('@vercel/request-context')] = { get: () => ({ waitUntil: (task) => pending.push(task) }) };
      await runAgent(); await Promise.all(pending); ${FREEZE}`);
      expect(app).toMatchObject({ code: null, runs: [SUCCESS] });
    },
  );
});

describe('LOOPLEDGER_RUN_ID', () => {
  const env = { LOOPLEDGER_RUN_ID: 'nightly', LOOPLEDGER_MODE: 'enforce', NODE_OPTIONS: REGISTER.join(' ') };
  const IMPORTS = `${AGENT} import { execFileSync } from 'node:child_process'; import { once } from 'node:events';
    import { Worker } from 'node:worker_threads';`;
  const RUN_CHILD = "execFileSync(process.execPath, ['instrumentation/apps/once.ts'])";

  async function runJob(script: string) {
    await using directory = await mkdtempDisposable(join(tmpdir(), 'loopledger-store-'));
    return await runScript(script, { ...env, LOOPLEDGER_STORE: join(directory.path, 'budgets.db') }, []);
  }

  it.each([
    ['process', `void ${RUN_CHILD}`],
    ['thread', "void (await once(new Worker('./instrumentation/apps/once.ts', { execArgv: REGISTER }), 'exit'))"],
  ])("stays the parent's when a tool starts a child %s", async (_, startChild) => {
    const app = await runJob(`${IMPORTS} const REGISTER = ${JSON.stringify(REGISTER)};
      await runAgent({ name: 'parent', turns: 2, onTool: async () => ${startChild} });`);
    const runs = app.runs.map((run) => [
      run['loop.task_class'],
      run['loop.run.id'] === 'nightly',
      run['loop.stop_reason'],
    ]);
    expect(runs.sort()).toEqual([
      ['clerk', false, 'success'],
      ['parent', true, 'success'],
    ]);
  });

  it('passes through a launcher that runs no agent', async () => {
    expect((await runJob(`${IMPORTS} ${RUN_CHILD};`)).runs).toMatchObject([{ 'loop.run.id': 'nightly' }]);
  });
});
