import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  buildAgentRunSpans,
  buildHttpSpan,
  buildStatedRunSpans,
  serializeSpans,
} from '../../packages/analyzer/test-support/otlp-spans.ts';
import { JSON_TYPE, postTraces } from '../server/client.ts';
import { startInProcessAnalyzer } from '../server/in-process.ts';
import { buildRootlessRunSpans } from '../server/transcripts.ts';
import { findAttributes, findFilesContaining, getSortedIds, sendEncoded, waitForEmptyQueue } from './helpers.ts';
import { startNextHop } from './next-hop.ts';

describe('what is forwarded', () => {
  it.each(['protobuf', 'json'])('is every span, with the derived ledger added (%s)', async (encoding) => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer();
    const run = buildAgentRunSpans({ turns: 5, stuck: true, capped: true });
    const sent = [...run, buildHttpSpan()];
    await sendEncoded(server, sent, encoding);

    expect(getSortedIds(await hop.waitForSpans(sent.length))).toEqual(getSortedIds(sent));
    for (const span of sent) {
      const own = Object.entries(findAttributes(hop, span)).filter(([key]) => !key.startsWith('loop.'));
      expect(Object.fromEntries(own)).toEqual(span.attributes);
    }
    const turns = run.filter((span) => span.name === 'chat').map((span) => findAttributes(hop, span));
    expect(turns.map((turn) => [turn['loop.iteration'], turn['loop.delta_kind'], turn['loop.allowed_next']])).toEqual([
      [1, 'evidence-change', true],
      [2, 'no-progress', true],
      [3, 'no-progress', false],
      [4, 'no-progress', false],
      [5, 'no-progress', false],
    ]);
    expect(findAttributes(hop, run[3])).toMatchObject({ 'loop.run.id': run.at(-1).spanId, 'loop.iteration': 2 });
    expect(findAttributes(hop, run.at(-1))).toMatchObject({
      'loop.stop_reason': 'budget-exhausted',
      'loop.run.inferred': true,
      'loop.stall.kind': 'repeat',
      'loop.iteration': 5,
    });
    expect(findAttributes(hop, sent.at(-1))).toEqual(sent.at(-1).attributes);
  });

  it.each(['turn', 'run'])('is a large trace in small requests, with every verdict (hold %s)', async (hold) => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer(['--forward-hold', hold]);
    const run = buildAgentRunSpans({ turns: 60, capped: true, content: 'invoice '.repeat(8000) });
    const stated = buildStatedRunSpans();
    await sendEncoded(server, [...run, ...stated]);
    await waitForEmptyQueue(server);

    expect(getSortedIds(hop.spans)).toEqual(getSortedIds([...run, ...stated]));
    const turns = run.filter((span) => span.name === 'chat').map((span) => findAttributes(hop, span));
    expect(turns.map((turn) => turn['loop.iteration'])).toEqual(turns.map((_, index) => index + 1));
    expect(turns.filter((turn) => !turn['loop.delta_kind'])).toEqual([]);
    expect(findAttributes(hop, run.at(-1))).toMatchObject({
      'loop.stop_reason': 'budget-exhausted',
      'loop.iteration': 60,
    });
    for (const span of stated) expect(findAttributes(hop, span)).toEqual(span.attributes);
    expect(hop.bodies.length).toBeGreaterThan(3);
    expect(Math.max(...hop.bodies.map((body) => body.length))).toBeLessThan(3 * 2 ** 20);
  });

  it('has one run id and consecutive iterations for a run in several traces', async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer();
    const run = buildRootlessRunSpans({ turns: 4 });
    await sendEncoded(server, run);
    await waitForEmptyQueue(server);
    const [{ run_id }] = await server.runs();
    expect(run.map((span) => findAttributes(hop, span))).toMatchObject(
      [1, 2, 3, 4].map((iteration) => ({ 'loop.run.id': run_id, 'loop.iteration': iteration })),
    );
  });

  it('gives a second analyzer the same runs', async () => {
    const second = await startInProcessAnalyzer();
    const first = await startInProcessAnalyzer({ args: ['--forward', second.url] });
    await sendEncoded(first, [...buildAgentRunSpans({ turns: 5, stuck: true, capped: true }), ...buildAgentRunSpans()]);
    const getVerdicts = async (server) =>
      (await server.finishedRuns(2))
        .map(({ run_id, stop_reason, iterations, stall }) => [run_id, stop_reason, iterations, stall])
        .sort();
    const expected = await getVerdicts(first);
    await waitForEmptyQueue(first);
    expect(await getVerdicts(second)).toEqual(expected);
  });

  it('keeps fields it does not know, and every digit of a number', async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer();
    const fields = '"future":[1],"startTimeUnixNano":1780000000123456789';
    await postTraces(
      server,
      String(serializeSpans(buildAgentRunSpans({ turns: 1 }), 'json')).replace(/"startTimeUnixNano":"\d+"/, fields),
      JSON_TYPE,
    );
    await hop.waitForSpans(2);
    expect(hop.bodies.join()).toContain(fields);
  });

  it('leaves out an invalid span, and a span that it has queued already', async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer();
    const [first, second] = [buildHttpSpan(), buildHttpSpan()];
    await sendEncoded(server, [buildHttpSpan({ spanId: '0'.repeat(16) }), first]);
    await sendEncoded(server, [first, second]);
    await waitForEmptyQueue(server);
    expect(getSortedIds(hop.spans)).toEqual(getSortedIds([first, second]));
  });
});

describe('when it is forwarded', () => {
  it('is at once for other spans, and after its verdict for a turn', async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer(['--grace', '1h']);
    const run = buildAgentRunSpans({ turns: 4 });
    const others = [buildHttpSpan(), buildHttpSpan({ traceId: run[0].traceId })];
    // The third turn's tool is still running.
    await sendEncoded(server, [...run.slice(0, 5), ...others]);
    expect(getSortedIds(await hop.waitForSpans(6))).toEqual(getSortedIds([...run.slice(0, 4), ...others]));
    await sendEncoded(server, [run[5]]);
    await hop.waitForSpans(8);
    expect(findAttributes(hop, run[4])).toMatchObject({ 'loop.iteration': 3, 'loop.stop_reason': 'continue' });
  });

  it('is after the run for a whole trace, with --forward-hold run', async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer(['--forward-hold', 'run']);
    const run = buildAgentRunSpans({ turns: 4, capped: true });
    const early = buildHttpSpan({ traceId: run[0].traceId });
    await sendEncoded(server, [early]);
    await sendEncoded(server, run.slice(0, -1));
    // Once a later run has passed through, this one has had the time to.
    const later = buildAgentRunSpans();
    await sendEncoded(server, later);
    expect(getSortedIds(await hop.waitForSpans(later.length))).toEqual(getSortedIds(later));
    await sendEncoded(server, run.slice(-1));
    expect(getSortedIds(await hop.waitForSpans(later.length + run.length + 1))).toEqual(
      getSortedIds([...later, early, ...run]),
    );
  });

  it.each([
    ['in time', ['--forward-max-hold', '300ms']],
    ['in size', ['--forward-queue', '2KB']],
  ])('is bounded %s', async (_, limit) => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer(['--forward-hold', 'run', ...limit]);
    const open = buildAgentRunSpans({ turns: 4 }).slice(0, 4);
    await sendEncoded(server, open);
    await hop.waitForSpans(open.length);
    expect(findAttributes(hop, open[2])).toMatchObject({ 'loop.iteration': 2, 'loop.stop_reason': 'continue' });
    expect(await server.metric('loopledger_limit_hits_total', { limit: 'forward_hold' })).toBe(1);
  });

  it('is after --forward-wait for a trace that never has a run', async () => {
    const hop = await startNextHop();
    await sendEncoded(await hop.startAnalyzer(['--forward-hold', 'run', '--forward-wait', '300ms']), [buildHttpSpan()]);
    expect(await hop.waitForSpans(1)).toHaveLength(1);
  });
});

describe('the disk', () => {
  it("loses a turn's content when it is forwarded, while the rest of its request is still held", async () => {
    const hop = await startNextHop();
    const server = await hop.startAnalyzer(['--grace', '1h']);
    const run = buildAgentRunSpans({ turns: 4 }).slice(0, 5);
    run[0].attributes.note = 'FIRST_TURN';
    run[4].attributes.note = 'THIRD_TURN';
    await sendEncoded(server, run);
    await hop.waitForSpans(4);
    await server.advanceUntil(async () => (await findFilesContaining(server.data, 'FIRST_TURN')).length === 0);
    expect(await findFilesContaining(server.data, 'THIRD_TURN')).toEqual(['outbox.db']);
  });

  it('frees its space after an outage', async () => {
    const hop = await startNextHop();
    hop.respond = () => [503];
    const server = await hop.startAnalyzer();
    const getSizeMebibytes = async () => (await stat(join(server.data, 'outbox.db'))).size / 2 ** 20;
    for (let i = 0; i < 40; i++)
      await sendEncoded(server, [buildHttpSpan({ attributes: { body: 'x'.repeat(2 ** 20) } })]);
    expect(await getSizeMebibytes()).toBeGreaterThan(40);
    hop.respond = () => [200];
    await hop.waitForSpans(40);
    await server.advanceUntil(async () => (await getSizeMebibytes()) < 20);
  });
});
