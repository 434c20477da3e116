import type { RunRecord } from './run-record.ts';

/** Lowercases `id`, and removes its dashes and `0x` prefix. Of a W3C `traceparent` it returns the trace id. */
export function normalizeId(id: string): string {
  const text = id.trim().toLowerCase();
  const [, traceId] = /^[\da-f]{2}-([\da-f]{32})-[\da-f]{16}-[\da-f]{2}$/.exec(text) ?? [];
  return traceId ?? (text.replace(/^0x/, '').replaceAll('-', '') || text);
}

/** The runs that match `id` best: by run id before trace id, and in whole before by prefix. */
export function selectRunsById(runs: RunRecord[], id: string): RunRecord[] {
  const normalized = normalizeId(id);
  const predicates: ((run: RunRecord) => boolean)[] = [
    (run) => run.run_id === id,
    (run) => normalizeId(run.run_id) === normalized,
    (run) => run.trace_id === normalized,
    (run) => run.run_id.startsWith(id),
    (run) => normalizeId(run.run_id).startsWith(normalized) || run.trace_id.startsWith(normalized),
  ];
  const predicate = predicates.find((matches) => runs.some(matches));
  return predicate ? runs.filter(predicate) : [];
}
