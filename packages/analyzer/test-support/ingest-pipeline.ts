import { DEFAULT_CONFIG } from '@loopledger/ledger';
import { Checkpointer } from '../src/ingest/checkpointer.ts';
import { FactWriter } from '../src/ingest/fact-writer.ts';
import { OpenTraces } from '../src/ingest/open-traces.ts';
import { Sweeper } from '../src/ingest/sweeper.ts';
import { ObservedCaps } from '../src/judge/observed-caps.ts';
import { RunCounters } from '../src/metrics/run-counters.ts';
import { SelfMetrics } from '../src/metrics/self-metrics.ts';
import type { SpanFact } from '../src/model/fact.ts';
import { RunStore } from '../src/store/store.ts';
import { ManualClock } from './manual-clock.ts';

export const TIMING = { graceMs: 10_000, idleMs: 1_800_000, backfillAgeMs: Infinity };

/** The server's stages from facts to counters, without timers. A second pipeline on one `store` is a restart. */
export function createIngestPipeline(store = RunStore.openTemporary(), clock = new ManualClock()) {
  const caps = new ObservedCaps();
  const selfMetrics = new SelfMetrics((line) => {
    throw new Error(line);
  });
  const context = { config: DEFAULT_CONFIG, caps, archive: store.ingest.archive, timing: TIMING };
  const traces = new OpenTraces(store, clock, context);
  const counters = new RunCounters(store.ingest, selfMetrics, clock, 100);
  const checkpointer = new Checkpointer(store, traces, clock);
  const dependencies = { store, traces, checkpointer, counters, selfMetrics, caps, clock, forwarder: undefined };
  const sweeper = new Sweeper(dependencies, TIMING);
  const factWriter = new FactWriter(dependencies, 100_000);
  return {
    ...dependencies,
    sweeper,
    write: (traceId: string, facts: SpanFact[]) => factWriter.write([new Map([[traceId, facts]])]),
    /** Sweeps before and after the clock jumps by `durationMs`. */
    advance(durationMs: number): void {
      sweeper.sweep(false);
      clock.advance(durationMs);
      sweeper.sweep(false);
    },
    /** Scrapes, and sums the series of the metric `name` that have `labels`. */
    sumMetric: (name: string, labels: Record<string, string> = {}): number =>
      counters
        .collectFamilies(Infinity)
        .flatMap(({ definition, samples }) =>
          samples.filter(({ metricName }) => (metricName ?? definition.name) === name),
        )
        .filter((sample) => Object.entries(labels).every(([label, value]) => sample.labels[label] === value))
        .reduce((sum, { value }) => sum + value, 0),
  };
}
