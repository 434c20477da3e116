import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { serveOnLoopback } from '../../../examples/support/loopback.ts';
import { AGENT, runScript } from '../../instrumentation/run-script.ts';

const ONE_RUN = `${AGENT} await runAgent();`;
const SUCCESS = { 'loop.stop_reason': 'success', 'loop.run.iterations': 3 };

describe('with no SDK in the app', () => {
  it.each([
    ['ends by itself', '', 0],
    ['calls process.exit', 'process.exit(3);', 3],
    ['throws', "throw new Error('boom');", 1],
    [
      'exits from its own signal handler',
      "process.on('SIGTERM', () => process.exit(4)); setInterval(() => {}, 1000); process.kill(process.pid);",
      4,
    ],
  ])('flushes a short script that %s', async (_, ending, code) => {
    const app = await runScript(`${ONE_RUN} ${ending}`);
    expect(app).toMatchObject({ code, runs: [SUCCESS] });
    expect(app.spans).toHaveLength(6);
    expect(app.stderr).not.toContain('loopledger');
  });

  it('flushes an app whose timers are faked', async () => {
    const fake = "import { mock } from 'node:test'; mock.timers.enable({ apis: ['setTimeout', 'setImmediate'] });";
    expect((await runScript(`${fake} ${ONE_RUN}`)).runs).toMatchObject([SUCCESS]);
  });

  it('flushes an agent in a worker thread', async () => {
    const script = `import { Worker } from 'node:worker_threads';
      const execArgv = process.execArgv.slice(0, process.execArgv.indexOf('--input-type=module'));
      new Worker(new URL('./instrumentation/apps/once.ts', import.meta.url), { execArgv });`;
    expect((await runScript(script)).runs).toMatchObject([SUCCESS]);
  });

  it('sends everything on flush(), so that a kill afterwards loses nothing', async () => {
    const script = `import { flush } from '@loopledger/instrumentation'; ${ONE_RUN} await flush(); process.kill(process.pid, 'SIGKILL');`;
    expect(await runScript(script)).toMatchObject({ code: null, runs: [SUCCESS] });
  });

  it('abandons a run that is open at exit, with the turns it had', async () => {
    const app = await runScript(
      `${AGENT} await runAgent({ turns: 9, onTool: (file) => file === 2 ? process.exit() : undefined });`,
    );
    expect(app.runs).toMatchObject([{ 'loop.run.abandoned': true, 'loop.run.iterations': 2 }]);
    expect(app.runs[0]).not.toHaveProperty(['loop.stop_reason']);
  });

  it('adds no signal handler and registers nothing globally', async () => {
    const script = `import { trace } from '@opentelemetry/api'; ${ONE_RUN}
      console.log(process.listenerCount('SIGTERM') + process.listenerCount('SIGINT'), trace.getTracer('app').startSpan('x').isRecording());`;
    expect((await runScript(script)).stdout).toBe('0 false\n');
  });

  it('loses no span of runs that never yield to the event loop', async () => {
    const app = await runScript(`${AGENT} for (let run = 0; run < 100; run++) await runAgent({ turns: 25 });`);
    expect(app.spans).toHaveLength(100 * 50);
  });

  it('follows the standard variables, and sends protobuf by default', async () => {
    const requests = [];
    const endpoint = await serveOnLoopback(async (request, response) => {
      requests.push({ url: request.url, headers: request.headers, body: await text(request) });
      response.end();
    });
    await runScript(ONE_RUN, {
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${endpoint.url}/custom`,
      OTEL_EXPORTER_OTLP_PROTOCOL: undefined,
      OTEL_TRACES_EXPORTER: 'OTLP',
      OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Bearer%20token',
      OTEL_SERVICE_NAME: 'billing',
      OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=staging',
    });
    await endpoint.close();
    const headers = { authorization: 'Bearer token', 'content-type': 'application/x-protobuf' };
    expect(requests[0]).toMatchObject({ url: '/custom', headers });
    for (const value of ['billing', 'staging']) expect(requests[0].body).toContain(value);
  });

  it.each([
    { OTEL_SDK_DISABLED: 'true' },
    { OTEL_TRACES_EXPORTER: 'None' },
    { OTEL_TRACES_SAMPLER: 'ALWAYS_OFF' },
    { OTEL_TRACES_SAMPLER: 'parentbased_traceidratio', OTEL_TRACES_SAMPLER_ARG: '0' },
  ])('exports nothing with %o', async (env) => {
    expect(await runScript(ONE_RUN, env)).toMatchObject({ code: 0, stdout: '', stderr: '', spans: [] });
  });

  it('prints spans with OTEL_TRACES_EXPORTER=console', async () => {
    const app = await runScript(ONE_RUN, { OTEL_TRACES_EXPORTER: 'console' });
    expect(app).toMatchObject({ stdout: expect.stringContaining("'loop.stop_reason': 'success'"), spans: [] });
  });
});

describe('an endpoint that fails', () => {
  // With retries and time-outs this long, a process that waited for them would outlast the test.
  const script = `${AGENT} for (let run = 0; run < 20; run++) await runAgent({ turns: 25 }); console.log('answered');`;

  it('neither fails nor holds the agent when it is down', async () => {
    const endpoint = await serveOnLoopback(async () => {});
    await endpoint.close();
    const app = await runScript(script, { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint.url });
    expect(app).toMatchObject({ code: 0, stdout: 'answered\n', stderr: expect.stringContaining('not delivered') });
  });

  it.each([
    ['never answers', () => {}, 'slow'],
    ['drops each connection', (request) => void request.socket.destroy(), 'down'],
    ['is overloaded', (_, response) => void response.writeHead(503, { 'retry-after': '300' }).end(), 'overloaded'],
    ['refuses', (_, response) => void response.writeHead(401).end(), 'HTTP 401'],
  ])('neither fails nor holds the agent when it %s', async (_, handler, cause) => {
    const endpoint = await serveOnLoopback(async (request, response) => handler(request, response));
    const app = await runScript(script, {
      OTEL_EXPORTER_OTLP_ENDPOINT: endpoint.url,
      OTEL_EXPORTER_OTLP_TIMEOUT: '900000',
    });
    await endpoint.close();
    expect(app).toMatchObject({
      code: 0,
      stdout: 'answered\n',
      stderr: expect.stringMatching(`not delivered.*${cause}`),
    });
  });
});
