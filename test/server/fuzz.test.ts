import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildAgentRunSpans, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { callGrpc, JSON_TYPE, PROTOBUF, postTraces } from './client.ts';
import { startInProcessAnalyzer } from './in-process.ts';

it('responds to corrupted requests with success or a permanent error, on both transports', async () => {
  const server = await startInProcessAnalyzer({ args: ['--backfill-age', '36500d'] });
  const spans = buildAgentRunSpans();
  const bodies = [
    [serializeSpans(spans), PROTOBUF],
    [serializeSpans(spans, 'json'), JSON_TYPE],
    [gzipSync(serializeSpans(spans)), { ...PROTOBUF, 'content-encoding': 'gzip' }],
  ];
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...bodies), fc.noBias(damage), async ([whole, headers], changes) => {
      const body = Buffer.from(whole);
      for (const [position, byte] of changes) body[position % body.length] = byte;
      const { status } = await postTraces(server, body, headers);
      expect([200, 400]).toContain(status);
      if (headers === PROTOBUF)
        expect((await callGrpc(server.grpcUrl, body)).code).toBe(status === 200 ? undefined : 3);
    }),
    { numRuns: 200 },
  );
  await server.runs();
  expect(server.output()).not.toContain('loopledger: ');
});
