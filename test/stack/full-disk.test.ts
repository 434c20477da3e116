import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { waitFor } from '../../examples/support/analyzer.ts';
import { buildStatedRunSpans, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { postTraces, sendRequest } from '../server/client.ts';
import { startTestAnalyzer } from '../server/fixtures.ts';
import { installDebianProgram } from './tools/install.ts';

it('asks senders to retry while it cannot write, and recovers by itself with nothing lost', async () => {
  const prlimit = await installDebianProgram('prlimit', 'util-linux');
  const server = await startTestAnalyzer({ args: ['--grace', '1s'] });
  // To this one process, a limit on the size of its files is a full disk.
  const limitFiles = (bytes) => execFileSync(prlimit, ['--pid', String(server.pid), `--fsize=${bytes}:`]);
  const buildBatch = () =>
    serializeSpans(Array.from({ length: 20 }, () => buildStatedRunSpans({ turns: 6, stuck: true })).flat());

  expect(await postTraces(server, buildBatch())).toMatchObject({ status: 200 });
  limitFiles(1024);
  const refused = buildBatch();
  expect(await postTraces(server, refused)).toMatchObject({ status: 503, headers: { 'retry-after': '2' } });
  await waitFor(server.output, (output) => output.includes('cannot store runs'));
  expect(await server.metric('loopledger_requests_total', { outcome: 'unavailable' })).toBe(1);
  expect(await server.metric('loop_runs_total')).toBe(0);
  await server.runs();
  expect(await sendRequest(`${server.url}/readyz`)).toMatchObject({ status: 503 });

  limitFiles('unlimited');
  expect(await sendRequest(`${server.url}/readyz`)).toMatchObject({ status: 200 });
  expect(await postTraces(server, refused)).toMatchObject({ status: 200 });
  expect(await server.finishedRuns(40)).toHaveLength(40);
  expect(await server.metric('loop_runs_total')).toBe(40);
  expect(await server.metric('loop_stalls_total')).toBe(40);
});
