import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Analyzer, startAnalyzer, sumSamples, waitFor } from '../../examples/support/analyzer.ts';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  buildStatedRunSpans,
  serializeSpans,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { postTraces } from '../server/client.ts';
import { createTempDirectory, startTestAnalyzer } from '../server/fixtures.ts';

const KILL_COUNT = 50;
const CONFIG = 'budget: { max_turns: 7 }';
const sortByKey = (runs) => runs.toSorted((a, b) => (a.trace_id + a.run_id).localeCompare(b.trace_id + b.run_id));

/** Twelve runs of mixed kinds, cut across six requests, so that a crash finds them in every state. */
function buildRequests() {
  const runs = Array.from({ length: 12 }, (_, n) =>
    (n % 2 ? buildAgentRunSpans : buildStatedRunSpans)({
      name: `class-${n % 3}`,
      turns: 2 + n,
      stuck: n % 3 === 0,
      capped: n % 4 < 2,
    }),
  );
  const selectSixth = (spans, part) => spans.filter((_, index) => Math.floor((index * 6) / spans.length) === part);
  return Array.from({ length: 6 }, (_, part) => [
    ...runs.flatMap((spans) => selectSixth(spans, part)),
    buildHttpSpan(),
  ]);
}

it(`loses and repeats nothing across ${KILL_COUNT} kills under load`, { timeout: 600_000 }, async () => {
  const directory = await createTempDirectory();
  // With a declared cap, a verdict does not depend on which runs were observed before it.
  const config = join(directory, 'config.yaml');
  await writeFile(config, CONFIG);
  const options = { data: join(directory, 'data'), args: ['--grace', '40ms', '--config', config] };
  let server: Analyzer = await startAnalyzer(options);
  const sent: string[] = [];
  let isKilling = true;
  let retryCount = 0;
  let acknowledgedCount = 0;

  async function sendUntilStopped() {
    for (let roundCount = 0; isKilling && roundCount < 1000; roundCount++) {
      for (const spans of buildRequests()) {
        sent.push(serializeSpans(spans, 'json').toString());
        const body = serializeSpans(spans);
        const trySend = () =>
          postTraces(server, body).then(
            ({ status }) => status === 200,
            () => void retryCount++,
          );
        while (!(await trySend())) await sleep(20);
        acknowledgedCount++;
        await sleep(5);
      }
    }
  }
  const senders = Promise.all([sendUntilStopped(), sendUntilStopped(), sendUntilStopped()]);
  for (const lifetimeMs of await fc.sample(fc.noBias(fc.integer({ min: 0, max: 250 })), { numRuns: KILL_COUNT })) {
    // On a slow machine, most processes would otherwise be killed before their first response.
    const previousCount = acknowledgedCount;
    if (lifetimeMs > 100) await waitFor(() => acknowledgedCount > previousCount);
    await sleep(lifetimeMs);
    await server.stop('SIGKILL');
    server = await startTestAnalyzer(options);
  }
  isKilling = false;
  await senders;
  expect(retryCount).toBeGreaterThan(KILL_COUNT);

  await writeFile(join(directory, 'sent.jsonl'), sent.join('\n'));
  const analyzed = await runNode([
    ANALYZER_CLI,
    'analyze',
    join(directory, 'sent.jsonl'),
    '--config',
    config,
    '--format',
    'json',
  ]);
  const expected = JSON.parse(analyzed.stdout).runs;
  expect(expected).toHaveLength(sent.length * 2);
  expect(sortByKey(await server.finishedRuns(expected.length))).toEqual(sortByKey(expected));

  const samples = await server.metrics();
  const countRuns = (test) => expected.filter(test).length;
  const sumField = (field) => expected.reduce((all, run) => all + run[field], 0);
  expect(sumSamples(samples, 'loop_runs_total')).toBe(expected.length);
  expect(sumSamples(samples, 'loop_budget_stops_total')).toBe(
    countRuns((run) => run.stop_reason === 'budget-exhausted'),
  );
  expect(sumSamples(samples, 'loop_stalls_total')).toBe(countRuns((run) => run.stall));
  expect(sumSamples(samples, 'loop_run_iterations_sum')).toBe(sumField('iterations'));
  expect(sumSamples(samples, 'loop_tokens_total')).toBe(sumField('tokens'));
  expect(sumSamples(samples, 'loop_stalled_runs')).toBe(0);
});
