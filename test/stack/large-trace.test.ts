import { expect, it } from 'vitest';
import { waitFor } from '../../examples/support/analyzer.ts';
import {
  buildAgentRunSpans,
  buildStatedRunSpans,
  generateId,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { readCpuSeconds, readPeakMegabytes } from '../bench/analyzer/targets.ts';
import { sendSpans } from '../server/client.ts';
import { startTestAnalyzer } from '../server/fixtures.ts';

const RUN_COUNT = 100_000;
const RUNS_PER_REQUEST = 100;
const STAGE_COUNT = 5;

it('counts 100,000 runs in one trace, at a cost that does not grow and within the memory bound', async () => {
  const server = await startTestAnalyzer({ args: ['--grace', '1s'] });
  const worker = { traceId: generateId(16), parent: generateId(8), turns: 2 };
  const buildRun = (index) =>
    (index % 2 ? buildAgentRunSpans : buildStatedRunSpans)({ ...worker, endedAt: Date.now() });
  const stageCpuSeconds: number[] = [];
  for (let sentCount = 0; sentCount < RUN_COUNT;) {
    const cpuBefore = readCpuSeconds(server.pid);
    for (const end = sentCount + RUN_COUNT / STAGE_COUNT; sentCount < end; sentCount += RUNS_PER_REQUEST) {
      await sendSpans(server, Array.from({ length: RUNS_PER_REQUEST }, (_, index) => buildRun(index)).flat());
    }
    await waitFor(
      () => server.metric('loop_runs_total'),
      (runCount) => runCount >= sentCount,
    );
    stageCpuSeconds.push(readCpuSeconds(server.pid) - cpuBefore);
  }

  expect(await server.metric('loop_runs_total', { stop_reason: 'success' })).toBe(RUN_COUNT);
  expect(await server.metric('loop_run_iterations_sum')).toBe(2 * RUN_COUNT);
  expect(stageCpuSeconds.at(-1)).toBeLessThan(1.5 * stageCpuSeconds[0]);
  expect(readPeakMegabytes(server.pid)).toBeLessThan(512);
  expect(server.output()).not.toContain('loopledger: ');
});
