import { randomUUID } from 'node:crypto';
import { type Config, Digester } from '@loopledger/ledger';
import { InputCensus } from '../dialects/input-census.ts';
import { createLogReader } from '../dialects/read-logs.ts';
import { createSpanReader } from '../dialects/read-span.ts';
import { applyObservedCaps } from '../judge/apply-caps.ts';
import { ObservedCaps } from '../judge/observed-caps.ts';
import type { CapQuestion } from '../judge/stop-reason.ts';
import { createDuplicateMarker, Trace } from '../judge/trace.ts';
import { TraceLinker } from '../judge/trace-linker.ts';
import type { SpanFact } from '../model/fact.ts';
import type { RunRecord } from '../model/run-record.ts';
import { ProgressBar } from './progress-bar.ts';
import { readSignals } from './requests.ts';
import { findSources, type InputError } from './sources.ts';
import { createJsonCodec, type ListCodec, SpillingGroups } from './spilling-groups.ts';

export interface ReadOptions {
  config: Config;
  /** How facts are held until their trace is complete. */
  factCodec: ListCodec<SpanFact>;
  /** Called for each file or record that cannot be read. The rest is still analysed. */
  onProblem(problem: InputError): void;
  /** Called with the reason if the input holds spans or log records, but no run. */
  onNoRuns?(reason: string): void;
  /** Where to draw a progress bar, if it is a terminal. */
  progress?: NodeJS.WriteStream;
}

function buildTrace(traceId: string, facts: readonly SpanFact[], config: Config): Trace {
  const trace = new Trace(traceId, config);
  for (const fact of facts) trace.add(fact);
  return trace;
}

/** Yields each trace, and last those that are merged from the calls of loops with no span around them. */
function* assembleTraces(
  collected: SpillingGroups<SpanFact>,
  { config, factCodec }: ReadOptions,
  bar: ProgressBar,
): Generator<Trace> {
  const linker = new TraceLinker();
  using loneCalls = new SpillingGroups(factCodec);
  using merged = new SpillingGroups(factCodec);
  // By call key: the trace id and start time of each lone call, and null for a call that has a run's span around it.
  using callViews = new SpillingGroups(createJsonCodec<[traceId: string, startedAt: number] | null>());
  for (const [traceId, facts] of collected.drain()) {
    const trace = buildTrace(traceId, facts, config);
    const { linkKeys, callKeys } = trace.takeLoneKeys();
    for (const key of callKeys) callViews.add(String(key), [traceId, trace.startedAt]);
    for (const key of trace.listEnclosedCallKeys()) callViews.add(String(key), null);
    if (linkKeys.length + callKeys.length === 0) yield trace;
    else {
      linker.add(traceId, trace.startedAt, linkKeys);
      for (const fact of facts) loneCalls.add(traceId, { ...fact, traceId });
    }
    bar.advance(facts.length);
  }
  if (loneCalls.size === 0) return;
  for (const [key, views] of callViews.drain()) {
    if (!views.includes(null)) continue;
    for (const view of views) if (view) loneCalls.add(view[0], createDuplicateMarker(Number(key), view[1]));
  }
  for (const [traceId, facts] of loneCalls.drain()) for (const fact of facts) merged.add(linker.resolve(traceId), fact);
  for (const [traceId, facts] of merged.drain()) yield buildTrace(traceId, facts, config);
}

/** Runs whose stop reason depends on the observed cap come last, when every run has been observed. */
function* closeRuns(traces: Iterable<Trace>): Generator<RunRecord> {
  const caps = new ObservedCaps();
  using undecided = new SpillingGroups(createJsonCodec<[RunRecord, CapQuestion]>());
  for (const trace of traces) {
    for (const run of trace.getRuns()) {
      const record = run.close();
      caps.observe(record);
      if (run.capQuestion) undecided.add(record.run_id, [record, run.capQuestion]);
      else yield record;
    }
  }
  for (const [, runs] of undecided.drain()) {
    for (const [record, question] of runs) yield applyObservedCaps(record, question, caps);
  }
}

/** Streams files, directories and standard input (`-`) into finished runs. A trace may be spread over all of them. */
export async function* readRuns(paths: readonly string[], options: ReadOptions): AsyncGenerator<RunRecord> {
  const { config } = options;
  const bar = new ProgressBar(options.progress);
  const report = (problem: InputError): void => {
    bar.clear();
    options.onProblem(problem);
  };
  const digester = new Digester(randomUUID(), config);
  const [readSpan, readLogs] = [createSpanReader(digester, config), createLogReader(digester)];
  const census = new InputCensus();
  using collected = new SpillingGroups(options.factCodec);
  let runCount = 0;
  try {
    const sources = await findSources(paths, report);
    bar.begin(
      'Reading',
      sources.reduce((total, { bytes }) => total + bytes, 0),
    );
    for (const source of sources) {
      const chunks = source.open((bytes) => bar.advance(bytes));
      for await (const { spans, logs } of readSignals(source.name, chunks, report)) {
        for (const span of spans) {
          const fact = readSpan(span);
          census.addSpan(span, fact);
          collected.add(span.traceId, fact);
        }
        census.logCount += logs.length;
        for (const [traceId, fact] of readLogs(logs)) collected.add(traceId, fact);
      }
    }

    bar.begin('Judging', collected.size);
    for (const record of closeRuns(assembleTraces(collected, options, bar))) {
      runCount++;
      yield record;
    }
  } finally {
    bar.clear();
  }
  const reason = runCount === 0 ? census.explainMissingRuns() : undefined;
  if (reason) options.onNoRuns?.(reason);
}
