export interface MetricDefinition {
  readonly name: string;
  readonly type: 'counter' | 'gauge' | 'histogram';
  readonly help: string;
  readonly labels: readonly string[];
  readonly buckets?: readonly number[];
}

export const RUN_LABELS = ['service', 'environment', 'task_class'] as const;

export const METRICS = {
  runs: { name: 'loop_runs_total', type: 'counter', help: 'Finished runs.', labels: [...RUN_LABELS, 'stop_reason'] },
  budgetStops: {
    name: 'loop_budget_stops_total',
    type: 'counter',
    help: 'Runs that ran out of budget: stuck (stalled="true"), or in need of a larger one.',
    labels: [...RUN_LABELS, 'resource', 'stalled', 'inferred'],
  },
  unjudged: {
    name: 'loop_runs_unjudged_total',
    type: 'counter',
    help: 'Finished runs whose spans gave nothing to judge progress by.',
    labels: RUN_LABELS,
  },
  abandoned: {
    name: 'loop_runs_abandoned_total',
    type: 'counter',
    help: 'Runs that reached the idle timeout with no stated stop reason.',
    labels: RUN_LABELS,
  },
  iterations: {
    name: 'loop_run_iterations',
    type: 'histogram',
    help: 'Iterations per finished run.',
    labels: [...RUN_LABELS, 'stop_reason'],
    buckets: [1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 50, 75, 100, 200, 500],
  },
  stalls: {
    name: 'loop_stalls_total',
    type: 'counter',
    help: 'Runs that stalled, counted on detection.',
    labels: [...RUN_LABELS, 'kind'],
  },
  stalledRuns: {
    name: 'loop_stalled_runs',
    type: 'gauge',
    help: 'Runs that are stalled and still running.',
    labels: RUN_LABELS,
  },
  noProgressIterations: {
    name: 'loop_no_progress_iterations_total',
    type: 'counter',
    help: 'Iterations without progress, by the tools they called.',
    labels: [...RUN_LABELS, 'tool'],
  },
  tokens: {
    name: 'loop_tokens_total',
    type: 'counter',
    help: 'Input and output tokens, by whether their iteration made progress: true, false or unknown.',
    labels: [...RUN_LABELS, 'progress'],
  },
  cost: {
    name: 'loop_cost_usd_total',
    type: 'counter',
    help: 'US dollars spent on model calls with a known price, by whether their iteration made progress.',
    labels: [...RUN_LABELS, 'progress'],
  },
  stalledCost: {
    name: 'loop_stalled_cost_usd_total',
    type: 'counter',
    help: 'US dollars spent after progress ended, by the tools that those iterations called.',
    labels: [...RUN_LABELS, 'tool'],
  },
  unpricedTokens: {
    name: 'loop_unpriced_tokens_total',
    type: 'counter',
    help: 'Tokens with no known price, which the dollar counters leave out.',
    labels: [...RUN_LABELS, 'progress'],
  },

  info: {
    name: 'loopledger_info',
    type: 'gauge',
    help: 'Always 1. The label is the base URL of this analyzer, for links in alerts.',
    labels: ['public_url'],
  },
  requests: {
    name: 'loopledger_requests_total',
    type: 'counter',
    help: 'Export requests, by outcome: accepted, malformed, too_large, unauthorized, overloaded or unavailable.',
    labels: ['protocol', 'outcome'],
  },
  spans: {
    name: 'loopledger_spans_total',
    type: 'counter',
    help: 'Spans received, by outcome: genai, other or rejected. Those found to be duplicate or late count again as such.',
    labels: ['outcome'],
  },
  logRecords: {
    name: 'loopledger_log_records_total',
    type: 'counter',
    help: 'Log records, by outcome: accepted or rejected, and with forwarding delivered, retried or refused.',
    labels: ['outcome'],
  },
  backfilledRuns: {
    name: 'loopledger_backfilled_runs_total',
    type: 'counter',
    help: 'Finished runs that were stored and not counted, because they ended long before they arrived.',
    labels: [],
  },
  limitHits: {
    name: 'loopledger_limit_hits_total',
    type: 'counter',
    help: 'Times that input met a limit.',
    labels: ['limit'],
  },
  openRuns: { name: 'loopledger_open_runs', type: 'gauge', help: 'Runs that have not finished.', labels: [] },
  storeBytes: { name: 'loopledger_store_bytes', type: 'gauge', help: 'Size of the store.', labels: [] },
  forwardedSpans: {
    name: 'loopledger_forwarded_spans_total',
    type: 'counter',
    help: 'Spans sent to the next hop, by outcome: delivered, retried or refused.',
    labels: ['outcome'],
  },
  forwardQueueBytes: {
    name: 'loopledger_forward_queue_bytes',
    type: 'gauge',
    help: 'Bytes acknowledged and not yet forwarded.',
    labels: [],
  },
  cpuSeconds: { name: 'process_cpu_seconds_total', type: 'counter', help: 'User and system CPU time.', labels: [] },
  residentBytes: { name: 'process_resident_memory_bytes', type: 'gauge', help: 'Resident memory.', labels: [] },
} as const satisfies Record<string, MetricDefinition>;
