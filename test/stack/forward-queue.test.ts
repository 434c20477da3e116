import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { waitFor } from '../../examples/support/analyzer.ts';
import { buildAgentRunSpans, buildHttpSpan, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { startNextHop } from '../forward/next-hop.ts';
import { postTraces, sendSpans } from '../server/client.ts';
import { createTempDirectory, startTestAnalyzer } from '../server/fixtures.ts';
import { installDebianProgram } from './tools/install.ts';

const KILL_COUNT = 15;

const buildBatch = () => [...buildAgentRunSpans({ turns: 6, content: 'invoice '.repeat(200) }), buildHttpSpan()];

/** Delivery is at least once, so repeats are ignored. */
async function expectDelivered(hop, spans) {
  const listMissingIds = () => {
    const deliveredIds = new Set(hop.spans.map(({ spanId }) => spanId));
    return spans.map(({ spanId }) => spanId).filter((spanId) => !deliveredIds.has(spanId));
  };
  expect(await waitFor(listMissingIds, (ids) => ids.length === 0)).toEqual([]);
}

it(`forwards every acknowledged span across ${KILL_COUNT} kills, with the next hop down half of the time`, async () => {
  const hop = await startNextHop();
  const options = { data: await createTempDirectory(), args: ['--forward', hop.url] };
  let server = await startTestAnalyzer(options);
  const acknowledged = [];
  let isKilling = true;

  async function sendUntilStopped() {
    for (let batchCount = 0; isKilling && batchCount < 2000; batchCount++) {
      const spans = buildBatch();
      const body = serializeSpans(spans);
      while ((await postTraces(server, body).catch(() => undefined))?.status !== 200) await sleep(20);
      acknowledged.push(...spans);
      await sleep(10);
    }
  }
  const senders = Promise.all([sendUntilStopped(), sendUntilStopped()]);
  const lifetimesMs = await fc.sample(fc.noBias(fc.integer({ min: 0, max: 400 })), { numRuns: KILL_COUNT });
  for (const [index, lifetimeMs] of lifetimesMs.entries()) {
    hop.respond = () => [index % 2 ? 200 : 503];
    const previousCount = acknowledged.length;
    await waitFor(() => acknowledged.length > previousCount);
    await sleep(lifetimeMs);
    await server.stop('SIGKILL');
    server = await startTestAnalyzer(options);
  }
  isKilling = false;
  hop.respond = () => [200];
  await senders;
  await expectDelivered(hop, acknowledged);
});

it('refuses spans that it cannot queue on a full disk, and keeps those that it has queued', async () => {
  const prlimit = await installDebianProgram('prlimit', 'util-linux');
  const hop = await startNextHop();
  hop.respond = () => [503];
  const server = await startTestAnalyzer({ args: ['--forward', hop.url] });
  const limitFiles = (bytes) => execFileSync(prlimit, ['--pid', String(server.pid), `--fsize=${bytes}:`]);
  const [queued, refused] = [buildBatch(), buildBatch()];

  await sendSpans(server, queued);
  limitFiles(1024);
  expect(await postTraces(server, serializeSpans(refused))).toMatchObject({ status: 503 });
  limitFiles('unlimited');
  await sendSpans(server, refused);
  hop.respond = () => [200];
  await expectDelivered(hop, [...queued, ...refused]);
});
