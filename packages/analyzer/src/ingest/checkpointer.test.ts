import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { createIngestPipeline, TIMING } from '../../test-support/ingest-pipeline.ts';

const TRACE_ID = '0af7651916cd43dd8448eb211c80319c';
const resource = { service: 'billing', version: '', environment: '' };
const buildFact = (id, kind, loop) => ({
  id,
  kind,
  start: 0,
  end: 1,
  tokens: 10,
  resource,
  loop: { run: 'run', ...loop },
});
const verdict = { deltaKind: 'evidence-change', allowedNext: true };
const buildTurn = (iteration) => buildFact(`turn-${iteration}`, 'model', { iteration, verdict });
const buildRunFact = () => buildFact('own', 'agent', { totals: { stopReason: 'success' } });

it('keeps a run whole that has left both memory and the journal, across restarts', () => {
  const { store, traces, checkpointer, sweeper, write } = createIngestPipeline();
  write(TRACE_ID, [1, 2].map(buildTurn));
  sweeper.sweep(true);
  write(TRACE_ID, [buildTurn(3)]);
  checkpointer.evictTraces(0);
  expect(traces.get(TRACE_ID).facts.encodedBytes).toBe(0);
  write(TRACE_ID, [4, 2].map(buildTurn));
  checkpointer.truncateJournal(0);
  expect(store.ingest.journal.sizeBytes).toBe(0);
  write(TRACE_ID, [buildTurn(5)]);

  const restarted = createIngestPipeline(store);
  restarted.write(TRACE_ID, [buildRunFact()]);
  restarted.advance(TIMING.graceMs);
  const run = store.removeRun({ trace_id: TRACE_ID, run_id: 'run', attempt: 1 });
  expect(run.stop_reason).toBe('success');
  expect(run.turns.map(({ iteration }) => iteration)).toEqual([1, 2, 3, 4, 5]);
  expect(createIngestPipeline(store).traces.size).toBe(0);
});

it('leaves little of a trace on the heap once it has been evicted', () => {
  setFlagsFromString('--expose-gc');
  const measureHeapBytes = () => runInNewContext('gc')() ?? process.memoryUsage().heapUsed;
  const { traces, checkpointer, sweeper, write } = createIngestPipeline();
  const traceCount = 2000;
  const bytesBefore = measureHeapBytes();
  for (let index = 0; index < traceCount; index++) {
    const id = String(index).padStart(32, '0');
    const facts = [...Array.from({ length: 80 }, (_, turn) => buildTurn(turn + 1)), buildRunFact()];
    for (const { loop } of facts) loop.run = id;
    write(id, facts);
  }
  sweeper.sweep(true);
  checkpointer.evictTraces(0);
  expect((measureHeapBytes() - bytesBefore) / traceCount).toBeLessThan(2500);
  expect(traces.size).toBe(traceCount);
});
