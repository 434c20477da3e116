import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer, json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { DEFAULT_CONFIG } from '@loopledger/ledger';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { LoopRecorder } from '../recorder/recorder.ts';
import { closeRuns } from '../recorder/shutdown.ts';
import { wrapFetch } from './fetch.ts';
import { subscribeToNodeHttp } from './node-http.ts';
import { subscribeToUndici } from './undici.ts';

const exporter = new InMemorySpanExporter();
const recorder = new LoopRecorder({ config: DEFAULT_CONFIG });
recorder.provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
subscribeToNodeHttp(recorder);
subscribeToUndici(recorder);

const PARAMS = { model: 'm', messages: [{ role: 'user', content: 'Größe?' }], tools: [{ name: 'read_file' }] };
const ANSWER = JSON.stringify({ content: [{ type: 'text', text: 'Done.' }], stop_reason: 'end_turn' });

const respond = vi.fn((response, _body) => response.end(ANSWER));
const server = createServer(async (incoming, response) => respond(response, await json(incoming)));
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${server.address().port}/v1/messages`;

/** Writes the body in two parts, split inside a character. */
async function post(params = PARAMS) {
  const body = Buffer.from(JSON.stringify(params));
  const offset = body.indexOf('ö') + 1;
  const outgoing = request(url, { method: 'POST', headers: { 'content-length': body.length } });
  outgoing.write(body.subarray(0, offset), () => outgoing.end(body.subarray(offset)));
  return (await once(outgoing, 'response'))[0];
}

function getStopReasons() {
  closeRuns();
  const runSpans = exporter.getFinishedSpans().filter(({ attributes }) => 'loop.run.iterations' in attributes);
  return runSpans.map(({ attributes }) => attributes['loop.stop_reason']);
}

const configure = (mode: string, budget = {}) => recorder.configure({ config: { ...DEFAULT_CONFIG, mode, budget } });

afterEach(() => {
  closeRuns();
  exporter.reset();
  respond.mockReset();
});
afterAll(() => server.close().closeAllConnections());

describe.each(['observe', 'enforce'])('in %s mode', (mode) => {
  it('records a compressed reply, and changes neither body', async () => {
    configure(mode);
    const compressed = gzipSync(ANSWER);
    respond.mockImplementation((response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(compressed));
    expect(await buffer(await post())).toEqual(compressed);
    expect(respond.mock.calls[0][1]).toEqual(PARAMS);
    expect(getStopReasons()).toEqual(['success']);
  });

  it("passes on another service's request", async () => {
    configure(mode);
    await buffer(await post({ text: 'Größe?' }));
    expect(respond.mock.calls[0][1]).toEqual({ text: 'Größe?' });
    expect(getStopReasons()).toEqual([]);
  });

  it('records a reset connection as an error', async () => {
    configure(mode);
    respond.mockImplementation((response) => response.destroy());
    await expect(post()).rejects.toMatchObject({ code: 'ECONNRESET' });
    expect(getStopReasons()).toEqual(['error']);
  });
});

it('sends the wrap-up, and gives the app status 400 in place of its text', async () => {
  configure('enforce', { max_turns: 1 });
  const response = await post();
  expect(respond.mock.calls[0][1].tool_choice).toEqual({ type: 'none' });
  expect([response.statusCode, (await json(response)).error.type]).toEqual([400, 'RunStoppedError']);
  expect(getStopReasons()).toEqual(['budget-exhausted']);
});

describe.each(['observe', 'enforce'])('a request that bypasses the wrapped fetch in %s mode', (mode) => {
  const init = { method: 'POST', body: JSON.stringify(PARAMS) };

  it('is recorded, and one that passes through it is recorded once', async () => {
    configure(mode);
    respond.mockImplementation((response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(ANSWER)),
    );
    for (const send of [wrapFetch(fetch, recorder), fetch]) expect(await (await send(url, init)).text()).toBe(ANSWER);
    expect(respond.mock.calls.map(([, body]) => body)).toEqual([PARAMS, PARAMS]);
    expect(getStopReasons()).toEqual(['success', 'success']);
  });

  it('ends its run with an error if the connection is reset', async () => {
    configure(mode);
    respond.mockImplementation((response) => response.destroy());
    await expect(fetch(url, init)).rejects.toThrow('fetch failed');
    expect(getStopReasons()).toEqual(['error']);
  });

  it('cancels its run if the app aborts it', async () => {
    configure(mode);
    const controller = new AbortController();
    respond.mockImplementation(() => controller.abort());
    await expect(fetch(url, { ...init, signal: controller.signal })).rejects.toThrow('aborted');
    expect(getStopReasons()).toEqual(['cancelled']);
  });
});

it('aborts a request that bypasses the wrapped fetch at the deadline', async () => {
  configure('enforce', { deadline_seconds: 0.1 });
  respond.mockImplementation(() => {});
  const error = await fetch(url, { method: 'POST', body: JSON.stringify(PARAMS) }).catch((thrown) => thrown);
  expect(error.cause.loopledger.budget.resource).toBe('deadline');
});
