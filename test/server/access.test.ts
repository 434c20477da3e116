import { join } from 'node:path';
import { credentials, status as grpcStatus } from '@grpc/grpc-js';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Analyzer, startAnalyzer } from '../../examples/support/analyzer.ts';
import { createSelfSignedCertificate } from './certificate.ts';
import { callGrpc, JSON_TYPE, postTraces, sendRequest } from './client.ts';
import { createTempDirectory, startTestAnalyzer } from './fixtures.ts';
import { startInProcessAnalyzer } from './in-process.ts';

const READ_PATHS = ['/', '/api/runs', '/metrics'];
const TOKENS = { LOOPLEDGER_SEND_TOKEN: 'for-sending', LOOPLEDGER_READ_TOKEN: 'for-reading' };
const toBearerHeader = (token) => ({ authorization: `Bearer ${token}` });
const EMPTY = Buffer.alloc(0);

describe('by default', () => {
  let server: Analyzer;
  beforeAll(async () => {
    server = await startAnalyzer({ args: ['--allow-host', 'loops.example.test'] });
  });
  afterAll(() => server.stop());
  const getStatuses = async (headers) => [
    ...(await Promise.all(READ_PATHS.map(async (path) => (await sendRequest(server.url + path, { headers })).status))),
    (await postTraces(server, '{}', { ...JSON_TYPE, ...headers })).status,
  ];

  it('listens on loopback', () => {
    expect([server.url, server.grpcUrl].map((url) => new URL(url).hostname)).toEqual(['127.0.0.1', '127.0.0.1']);
  });

  it.each(['localhost:4318', '127.0.0.1', '[::1]:4318', 'Loops.Example.Test'])(
    'responds to the name %s',
    async (host) => {
      expect(await getStatuses({ host })).toEqual([200, 200, 200, 200]);
    },
  );

  it.each([
    { host: 'rebound.example.test' },
    { host: '127.0.0.1.example.test' },
    { origin: 'https://other.example.test' },
    { origin: 'null' },
    { origin: 'http://localhost:3000', 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' },
    { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'iframe' },
  ])('refuses reads and writes with %j', async (headers) => {
    expect(await getStatuses(headers)).toEqual([403, 403, 403, 403]);
  });

  it('lets a link in an alert open the page', async () => {
    const headers = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
    expect(await sendRequest(server.url, { headers })).toMatchObject({ status: 200 });
  });

  it('grants no preflight, and sends a strict content security policy', async () => {
    const headers = { origin: 'https://other.example.test', 'access-control-request-method': 'POST' };
    const preflight = await sendRequest(`${server.url}/v1/traces`, { method: 'OPTIONS', headers });
    for (const response of [
      preflight,
      ...(await Promise.all(READ_PATHS.map((path) => sendRequest(server.url + path)))),
    ]) {
      expect(response.headers['access-control-allow-origin']).toBeUndefined();
      expect(response.headers['content-security-policy']).toContain("default-src 'none'");
      expect(response.headers['content-security-policy']).not.toContain('unsafe');
    }
  });
});

describe('with tokens', () => {
  it.each([
    [{}, /set LOOPLEDGER_SEND_TOKEN and LOOPLEDGER_READ_TOKEN/],
    [{ LOOPLEDGER_SEND_TOKEN: 'one' }, /set LOOPLEDGER_SEND_TOKEN and LOOPLEDGER_READ_TOKEN/],
    [{ LOOPLEDGER_SEND_TOKEN: 'one', LOOPLEDGER_READ_TOKEN: 'one' }, /must differ/],
  ])('will not listen beyond loopback with %j', async (env, message) => {
    await expect(startInProcessAnalyzer({ args: ['--host', '0.0.0.0'], env })).rejects.toThrow(message);
  });

  it('takes each token for its own purpose alone', async () => {
    const server = await startTestAnalyzer({ env: TOKENS });
    const sendWith = async (headers) => (await postTraces(server, '{}', { ...JSON_TYPE, ...headers })).status;
    expect([await sendWith({}), await sendWith(toBearerHeader('for-reading'))]).toEqual([401, 401]);
    expect(await sendWith({ ...toBearerHeader('for-sending'), host: 'analyzer.example.test' })).toBe(200);

    expect(await callGrpc(server.grpcUrl, EMPTY)).toMatchObject({ code: grpcStatus.UNAUTHENTICATED });
    expect(await callGrpc(server.grpcUrl, EMPTY, { token: 'for-sending' })).toEqual(EMPTY);

    const asBrowser = { authorization: `Basic ${btoa('anyone:for-reading')}` };
    for (const path of READ_PATHS) {
      const readWith = async (headers) => (await sendRequest(server.url + path, { headers })).status;
      expect([await readWith({}), await readWith(toBearerHeader('for-sending'))]).toEqual([401, 401]);
      expect([await readWith(toBearerHeader('for-reading')), await readWith(asBrowser)]).toEqual([200, 200]);
    }
    expect((await sendRequest(server.url)).headers['www-authenticate']).toContain('Basic');
    expect(await sendRequest(`${server.url}/healthz`)).toMatchObject({ status: 200 });
    expect(await server.metric('loopledger_requests_total', { outcome: 'unauthorized' })).toBe(3);
  });
});

describe('a send token', () => {
  it.each([
    ['/api/public/otel/v1/traces', { authorization: `Basic ${btoa('pk-lf-public:for-sending')}` }],
    ['/otel/v1/traces', { 'x-api-key': 'for-sending' }],
    ['/v1/logs', { authorization: 'for-sending' }],
    ['/v1/metrics', toBearerHeader('for-sending')],
  ])("is required at %s, and accepted in that vendor's header", async (path, credential) => {
    const server = await startInProcessAnalyzer({ env: TOKENS });
    const post = async (headers) =>
      (await sendRequest(server.url + path, { body: '{}', headers: { ...JSON_TYPE, ...headers } })).status;
    expect([await post({}), await post({ 'x-api-key': 'for-reading' }), await post(credential)]).toEqual([
      401, 401, 200,
    ]);
  });

  it('that is wrong gets a retryable response if the sender asks for one', async () => {
    const server = await startInProcessAnalyzer({ env: TOKENS });
    const headers = { ...JSON_TYPE, ...toBearerHeader('wrong'), 'x-loopledger-retry-unauthenticated': 'true' };
    expect(await postTraces(server, '{}', headers)).toMatchObject({ status: 503, headers: { 'retry-after': '5' } });
    expect(await server.metric('loopledger_requests_total', { outcome: 'unauthorized' })).toBe(1);
  });
});

describe('with TLS', () => {
  it('serves both ports', async () => {
    const directory = await createTempDirectory();
    const ca = await createSelfSignedCertificate(directory);
    const tls = ['--tls-cert', join(directory, 'cert.pem'), '--tls-key', join(directory, 'key.pem')];
    const server = await startInProcessAnalyzer({ args: ['--host', 'localhost', ...tls] });
    expect(server.url).toMatch(/^https:/);
    expect(await sendRequest(`${server.url}/v1/traces`, { body: '{}', headers: JSON_TYPE, ca })).toMatchObject({
      status: 200,
    });
    expect(await callGrpc(server.grpcUrl, EMPTY, { channel: credentials.createSsl(ca) })).toEqual(EMPTY);
  });

  it('names the flag that is missing', async () => {
    await expect(startInProcessAnalyzer({ args: ['--tls-cert', 'cert.pem'] })).rejects.toThrow('--tls-key');
  });
});
