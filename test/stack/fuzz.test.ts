import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sumSamples } from '../../examples/support/analyzer.ts';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';
import { generateId, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { sendRequest, sendSpans } from '../server/client.ts';
import { createTempDirectory } from '../server/fixtures.ts';
import { IDLE_MS, startInProcessAnalyzer } from '../server/in-process.ts';

const SOURCES = new URL('../../packages/', import.meta.url);
const DIALECTS = new URL('analyzer/src/dialects/', SOURCES);

/** Every name that a source file spells out, so that a new dialect is fuzzed without a change here. */
async function readNames(file: URL): Promise<string[]> {
  const source = await readFile(file, 'utf8');
  const quoted = [...source.matchAll(/['`]([\w.:@ -]+)['`$]/g)].map(([, name]) => name);
  const fields = [...source.matchAll(/\w\??\.([a-z]\w+)/g)].map(([, name]) => name);
  return [...new Set([...quoted, ...quoted.filter((name) => name.endsWith('.')).map((name) => `${name}0`), ...fields])];
}

function arbitraryTrace(names: string[], shared: string[]) {
  const keys = names.filter((name) => name.includes('.'));
  const word = fc.oneof(fc.constantFrom(...names), fc.constantFrom(...shared, '__proto__', 'constructor', ''));
  const number = fc.oneof(fc.integer({ min: -1, max: 6 }), fc.constantFrom(2 ** 31, 2 ** 53, 1e300, 0.5));
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(word, number, fc.boolean(), fc.constant(null)),
      fc.array(tie('json'), { maxLength: 2 }),
      fc.dictionary(word, tie('json'), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));
  const text = json.map((value) => JSON.stringify(value));
  const value = fc.oneof(
    word,
    word,
    number,
    json,
    text,
    text.map((whole) => whole.slice(0, -2)),
  );
  const key = fc.constantFrom(...(keys.length > 0 ? keys : shared));
  const longKey = fc
    .array(fc.oneof(key, word, fc.constant('0')), { minLength: 2, maxLength: 4 })
    .map((parts) => parts.join('.'));
  const operation = fc.constantFrom(undefined, 'chat', 'execute_tool', 'invoke_agent');
  // Milliseconds, from 1970 to the last that the wire format can hold.
  const time = fc.oneof(fc.integer({ min: 0, max: 20 }), fc.constantFrom(1.8e12, 1.8e13));
  // So few ids that spans are their own parents and form cycles.
  const parent = fc.option(fc.integer({ min: 0, max: 12 }), { nil: undefined });
  const attributes = fc.dictionary(fc.oneof(key, key, longKey), value, {
    maxKeys: 12,
    size: 'max',
    noNullPrototype: true,
  });
  const span = fc.record({
    parent,
    name: word,
    scope: word,
    start: time,
    end: time,
    failed: fc.boolean(),
    operation,
    attributes,
  });
  const toSpanId = (index: number) => (index + 1).toString(16).padStart(16, '0');
  return fc.array(span, { minLength: 1, maxLength: 12, size: 'max' }).map((spans) => {
    const traceId = generateId(16);
    return spans.map(({ parent, operation, attributes, ...fields }, index) => ({
      ...{ ...fields, traceId, spanId: toSpanId(index), parent: parent === undefined ? undefined : toSpanId(parent) },
      attributes: operation ? { 'gen_ai.operation.name': operation, ...attributes } : attributes,
    }));
  });
}

function hasCycle(spans): boolean {
  const parents = new Map(spans.map(({ spanId, parent }) => [spanId, parent]));
  return spans.some(({ spanId }) => parents.has(spans.reduce((id) => parents.get(id), spanId)));
}

it('judges nonsense in every dialect without an error, and as `analyze` does', async () => {
  const files = (await readdir(DIALECTS, { recursive: true })).filter((file) => /(?<!\.test)\.ts$/.test(file));
  const vocabularies = await Promise.all(files.map((file) => readNames(new URL(file, DIALECTS))));
  const loop = await Promise.all(
    ['attributes', 'vocabulary'].map((file) => readNames(new URL(`ledger/src/common/${file}.ts`, SOURCES))),
  );
  const shared = vocabularies.flat();
  const samples = [...vocabularies, shared, loop.flat(), loop.flat()]
    .filter((names) => names.length > 0)
    .map((names) => fc.sample(arbitraryTrace(names, shared), { numRuns: 40 }));
  const traces = (await Promise.all(samples)).flat();

  const server = await startInProcessAnalyzer({ args: ['--backfill-age', '36500d'] });
  // In halves, so that the later spans find the earlier ones judged.
  for (const half of [0, 1]) {
    await sendSpans(
      server,
      traces.flatMap((spans) => spans.filter((_, index) => index % 2 === half)),
    );
    await server.runs();
  }
  const file = join(await createTempDirectory(), 'nonsense.json');
  await writeFile(file, serializeSpans(traces.flat(), 'json'));
  const analyzed = await runNode([ANALYZER_CLI, 'analyze', file, '--format', 'json']);
  expect(analyzed).toMatchObject({ code: 0 });
  const { runs } = JSON.parse(analyzed.stdout);
  expect(runs.length).toBeGreaterThan(traces.length / 2);

  server.clock.advance(IDLE_MS);
  // Where parent ids form a cycle, the runs depend on which span came first.
  const cyclicIds = new Set(traces.filter(hasCycle).map(([{ traceId }]) => traceId));
  const listKeys = (list) =>
    list
      .filter((run) => !cyclicIds.has(run.trace_id))
      .map((run) => `${run.trace_id} ${run.run_id} ${run.attempt}`)
      .sort();
  const stored = await server.runs();
  expect(stored.filter((run) => run.stop_reason === 'continue')).toEqual([]);
  expect(listKeys(stored)).toEqual(listKeys(runs));
  const metrics = await server.metrics();
  expect(metrics.filter(({ value }) => !(value >= 0 && Number.isFinite(value)))).toEqual([]);
  expect(sumSamples(metrics, 'loop_stalled_runs')).toBe(0);
  expect(await sendRequest(`${server.url}/api/overview`)).toMatchObject({ status: 200 });
  expect(server.output()).not.toContain('loopledger: ');
});
