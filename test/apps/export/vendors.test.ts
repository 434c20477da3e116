import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Loopback, serveOnLoopback } from '../../../examples/support/loopback.ts';
import { checkEnforcedStop, checkHealthyRun, checkObservedStall } from '../support/checks.ts';
import { type App, PRELOAD } from '../support/harness.ts';
import { createExportApp } from './export-app.ts';

let app: App;
let vendor: Loopback;
/** The request bodies that the vendor's mock got. */
let vendorBodies: string[] = [];

beforeAll(async () => {
  app = await createExportApp();
  vendor = await serveOnLoopback(async (request, response) => {
    const body = await buffer(request);
    vendorBodies.push((request.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body).toString('latin1'));
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
  });
});
afterAll(() => Promise.all([app.remove(), vendor.close()]));

/** Points each vendor at the mock, with its telemetry, remote configuration and other uploads off. */
const getVendorEnv = () => ({
  SENTRY_DSN: `${vendor.url.replace('//', '//key@')}/1`,
  LANGFUSE_BASE_URL: vendor.url,
  LANGFUSE_PUBLIC_KEY: 'public',
  LANGFUSE_SECRET_KEY: 'secret',
  LANGFUSE_MEDIA_UPLOAD_ENABLED: 'false',
  DD_TRACE_AGENT_URL: vendor.url,
  DD_INSTRUMENTATION_TELEMETRY_ENABLED: 'false',
  DD_REMOTE_CONFIGURATION_ENABLED: 'false',
  DD_CRASHTRACKING_ENABLED: 'false',
  DD_RUNTIME_METRICS_ENABLED: 'false',
  DD_FEATURE_FLAGS_ENABLED: 'false',
  DD_TRACE_GIT_METADATA_ENABLED: 'false',
  DD_TRACE_STARTUP_LOGS: 'false',
  OTEL_SERVICE_NAME: 'billing',
});

const SETUPS = [
  { name: 'Sentry 10', vendorFile: 'sentry-10', agent: 'ai-sdk' },
  { name: 'Sentry 10, sampling nothing', vendorFile: 'sentry-10', agent: 'ai-sdk', env: { APP_SAMPLE_RATE: '0' } },
  { name: 'Sentry 11', vendorFile: 'sentry-11', agent: 'ai-sdk' },
  { name: 'Sentry 11 as the provider', vendorFile: 'sentry-11', agent: 'ai-sdk', env: { APP_SENTRY_AS_PROVIDER: '1' } },
  { name: 'Sentry 11', vendorFile: 'sentry-11', agent: 'openai-agents' },
  { name: 'Langfuse', vendorFile: 'langfuse', agent: 'ai-sdk' },
  { name: 'dd-trace', vendorFile: 'dd-trace', agent: 'ai-sdk' },
];

describe.each(SETUPS)('$agent beside $name', ({ vendorFile, agent, env }) => {
  const vendorArgs = ['--import', `./vendors/${vendorFile}.mjs`];
  const buildOptions = (preloads = [...PRELOAD, ...vendorArgs]) => ({
    args: [...preloads, 'main.mjs', agent],
    env: { ...getVendorEnv(), ...env },
  });

  it('records a healthy run without content, and the vendor still gets its own spans', async () => {
    vendorBodies = [];
    const { runs, spans } = await checkHealthyRun(app, buildOptions());
    expect(runs).toMatchObject([{ service: 'billing' }]);
    expect(JSON.stringify(spans.map(({ attributes, resource }) => [attributes, resource]))).not.toMatch(/unpaid|alder/);
    expect(vendorBodies.join().includes('gpt-4o-mini')).toBe(env?.APP_SAMPLE_RATE !== '0');
  });

  it('records a stall that reaches the cap', () => checkObservedStall(app, buildOptions()));

  it('stops a stall when enforcing', () => checkEnforcedStop(app, buildOptions()));

  it('stops a stall when the vendor loads first', () =>
    checkEnforcedStop(app, buildOptions([...vendorArgs, ...PRELOAD])));
});
