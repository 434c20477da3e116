import { type FinalStopReason, UNRATED_STOP_REASONS } from '@loopledger/ledger';
import { ceilTo, DAY, floorTo, HOUR, MINUTE } from '../common/time.ts';
import { MIN_FAILED_CALL_COUNT } from '../model/count-run.ts';
import type { QueryScope } from '../model/filter.ts';
import { RunAggregate, selectKeyTables } from '../model/run-aggregate.ts';
import type { RunRecord } from '../model/run-record.ts';
import { listStalls } from '../model/stalls.ts';
import type { Cause, Diagnosis, RunReference } from '../store/alert-record.ts';
import type { RunReader } from '../store/reader.ts';
import { type AttributedRun, attributeRise } from './causes.ts';
import { addSamples, EMPTY_SAMPLE, findChangePoint, type RateSample } from './likelihood.ts';
import type { RiseStopReason } from './parameters.ts';
import type { Task } from './task.ts';

export interface RiseQuery {
  /** The runs to compare: the baseline starts at `from`. */
  readonly scope: QueryScope & { from: number; to: number };
  readonly stopReason: RiseStopReason;
  /** The onset is searched from this time on. */
  readonly minOnsetAt: number;
}

interface SampledRun extends AttributedRun, RunReference {
  readonly endedAt: number;
  readonly progress: keyof Diagnosis['stop_split'];
}

/** Runs read for each period. It bounds the time, whatever the size of the store. */
const MAX_SAMPLE_RUN_COUNT = 3000;
/** The sample ends after this many stops past the onset, so that later releases do not dilute the first. */
const MAX_SAMPLE_STOP_COUNT = 200;
const EXAMPLE_RUN_COUNT = 3;
/** One query scans at most this much of the index, which all task classes share. */
const SCAN_RANGE_MS = 6 * HOUR;

const isRated = (stopReason: string): boolean =>
  stopReason !== 'continue' && !UNRATED_STOP_REASONS.includes(stopReason as FinalStopReason);

/** The tools of the run's final stall, else those that failed repeatedly. */
function getBlamedTools(run: RunRecord): string[] {
  if (run.stalled) return listStalls(run).at(-1)?.tools ?? [];
  const failedCalls = run.turns.flatMap((turn) => turn.calls.filter((call) => call.failed));
  const callsByTool = Map.groupBy(failedCalls, (call) => call.tool);
  return [...callsByTool].filter(([, calls]) => calls.length >= MIN_FAILED_CALL_COUNT).map(([tool]) => tool);
}

function toSampledRun(run: RunRecord, stopReason: RiseStopReason): SampledRun {
  const isStop = run.stop_reason === stopReason;
  const toValues = (value: string | undefined) => (value ? [value] : []);
  return {
    run_id: run.run_id,
    trace_id: run.trace_id,
    endedAt: run.ended_at,
    progress: run.stalled ? 'stalled' : run.judged ? 'progressing' : 'unjudged',
    runCount: 1,
    stopCount: Number(isStop),
    values: {
      tool: isStop ? getBlamedTools(run) : [],
      service_version: toValues(run.service_version),
      model: toValues(run.model),
      tenant: toValues(run.tenant),
    },
  };
}

/** The last `MAX_SAMPLE_RUN_COUNT` rated runs that ended in `[from, to)`, oldest first. */
function* sampleRuns(reader: RunReader, query: RiseQuery, from: number, to: number): Task<SampledRun[]> {
  const runs: SampledRun[] = [];
  const scanRangeMs = Math.max(SCAN_RANGE_MS, (to - from) / 100);
  for (let end = to; end > from; end -= scanRangeMs) {
    for (const run of reader.iterateRuns({ ...query.scope, from: Math.max(from, end - scanRangeMs), to: end })) {
      if (isRated(run.stop_reason)) runs.push(toSampledRun(run, query.stopReason));
      if (runs.length === MAX_SAMPLE_RUN_COUNT) return runs.reverse();
      yield;
    }
    yield;
  }
  return runs.reverse();
}

/** The rollups' counts by start time, oldest first. Buckets from `fineFrom` on are `widthMs` wide. */
function readBuckets(reader: RunReader, query: RiseQuery, fineFrom: number, widthMs: number): [number, RateSample][] {
  const buckets = new Map<number, RateSample>();
  const readRange = (range: QueryScope, maxWidthMs: number, getStart: (start: number) => number) =>
    reader.forEachBucket({ ...query.scope, ...range }, maxWidthMs, ({ start, aggregate }) => {
      let sample = buckets.get(getStart(start)) ?? EMPTY_SAMPLE;
      for (const [reason, { runs }] of new RunAggregate().add(selectKeyTables(aggregate)).getRows('outcomes')) {
        const stopCount = reason === query.stopReason ? runs : 0;
        if (isRated(reason)) sample = addSamples(sample, { runCount: runs, stopCount });
      }
      buckets.set(getStart(start), sample);
    });
  if (query.scope.from < fineFrom) readRange({ to: fineFrom }, Infinity, () => -Infinity);
  readRange({ from: Math.max(fineFrom, query.scope.from) }, widthMs, (start) => floorTo(widthMs, start));
  return [...buckets].sort(([a], [b]) => a - b);
}

/** The runs around the change point of the rollups, oldest first. */
function* sampleAroundOnset(reader: RunReader, query: RiseQuery): Task<SampledRun[]> {
  const { from, to } = query.scope;
  const widthMs = to - query.minOnsetAt > 4 * DAY ? HOUR : 5 * MINUTE;
  const buckets = readBuckets(reader, query, floorTo(widthMs, query.minOnsetAt), widthMs);
  const samples = buckets.map(([, sample]) => sample);
  // Without a change point between buckets, the rise may still lie within the last one.
  const { index } = findChangePoint(samples, 1);
  const onsetAt = buckets[index]?.[0] ?? -Infinity;
  if (onsetAt === -Infinity) return [];

  let [end, after] = [onsetAt, EMPTY_SAMPLE];
  for (const [start, sample] of buckets.slice(index)) {
    after = addSamples(after, sample);
    if (end > onsetAt && after.runCount > MAX_SAMPLE_RUN_COUNT) break;
    end = ceilTo(widthMs, start + 1);
    if (after.stopCount >= MAX_SAMPLE_STOP_COUNT) break;
  }
  // The bucket before the change point is sampled separately, because the rise may begin in it.
  const bounds = [from, onsetAt - widthMs, onsetAt, end].map((time) => Math.min(to, Math.max(from, time)));
  const runs: SampledRun[] = [];
  for (let period = 1; period < bounds.length; period++) {
    runs.push(...(yield* sampleRuns(reader, query, bounds[period - 1] as number, bounds[period] as number)));
  }
  return runs;
}

function selectExampleRuns(stops: SampledRun[], causes: Cause[]): RunReference[] {
  const matching = causes.reduce((runs, { dimension, value }) => {
    const narrowed = runs.filter((run) => run.values[dimension].includes(value));
    return narrowed.length > 0 ? narrowed : runs;
  }, stops);
  return matching
    .slice(-EXAMPLE_RUN_COUNT)
    .reverse()
    .map(({ run_id, trace_id }) => ({ run_id, trace_id }));
}

/** When the rate of `query.stopReason` rose, and what changed. Null if the stored runs show no rise. */
export function* diagnoseRise(reader: RunReader, query: RiseQuery): Task<Diagnosis | null> {
  const runs = yield* sampleAroundOnset(reader, query);
  const minIndex = runs.findLastIndex((run) => run.endedAt < query.minOnsetAt) + 1;
  const attribution = yield* attributeRise(runs, minIndex);
  if (!attribution) return null;
  const { onsetIndex, causes } = attribution;
  const after = runs.slice(onsetIndex);
  const stops = after.filter((run) => run.stopCount > 0);
  const stop_split = { stalled: 0, progressing: 0, unjudged: 0 };
  for (const { progress } of stops) stop_split[progress]++;
  return {
    onset_at: (after[0] as SampledRun).endedAt,
    causes,
    stop_split,
    example_runs: selectExampleRuns(stops, causes),
  };
}
