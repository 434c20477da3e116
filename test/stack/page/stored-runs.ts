// The runs that the shared server starts with. Each scenario has a service of its own.
import { DAY, HOUR, MINUTE } from '../../../packages/analyzer/src/common/time.ts';
import type { RunRecord } from '../../../packages/analyzer/src/model/run-record.ts';
import {
  buildResumedRun,
  buildRunWithStalls,
  buildSampleRun,
  buildSampleRuns,
  buildSampleStall,
  buildSampleTurns,
  withTurnCost,
} from '../../../packages/analyzer/test-support/sample-run.ts';

export const NOW = Date.now();
export const HOSTILE_TOOL = '</script><img src=x onerror="document.title=1">';
export const HOSTILE_CLASS = `<b>a&b=c#?%"'<!--${'w'.repeat(60)}`;
export const LONG_PREFIX = 'nightly-reconciliation-of-customer-invoices-europe-west';

const repeatWord = (word: string, count: number): string => Array(count).fill(word).join(' ');
const buildStallOn = (tool: string, changes: Partial<RunRecord>): RunRecord =>
  buildRunWithStalls(`search ${tool} ${repeatWord(`${tool}=`, 4)}`, {
    budget: { resource: 'turns', limit: 6, spent: 6 },
    ...changes,
  });

/** Sets `service`, and an end `ageMs` ago. */
const placeRun = (run: RunRecord, service: string, ageMs: number): RunRecord => ({
  ...run,
  service,
  started_at: NOW - ageMs - 5000,
  ended_at: NOW - ageMs,
});

/** A run every 2 minutes for 23 hours. `old_tool` stalls 5% throughout; from 2 hours ago `new_tool` stalls 40%. */
const release = Array.from({ length: 690 }, (_, index) => {
  const isReleased = index < 60;
  const fields = { task_class: 'invoice', service_version: isReleased ? '2.0' : '1.0' };
  const tool = index % 20 === 7 ? 'old_tool' : isReleased && index % 5 < 2 ? 'new_tool' : undefined;
  return placeRun(tool ? buildStallOn(tool, fields) : buildSampleRun(fields), 'release', (index + 1) * 2 * MINUTE);
});

/** 59 classes with a high and steady number of budget stops, and one with fewer that all lie in the last hours. */
const manyClasses = [20, 14, 8, 2].flatMap((hours) =>
  [
    ...Array.from({ length: 59 * 3 }, (_, index) => buildSampleStall({ task_class: `steady-${index % 59}` })),
    ...Array.from({ length: 8 }, () => (hours === 2 ? buildSampleStall : buildSampleRun)({ task_class: 'rising' })),
  ].map((run) => placeRun(run, 'many', hours * HOUR)),
);

const scheduled = Array.from({ length: 12 }, (_, index) =>
  [buildSampleStall({ task_class: 'batch' }), buildSampleRun({ task_class: 'batch' })].map((run) =>
    placeRun(run, 'scheduled', index * 2 * HOUR + MINUTE),
  ),
).flat();

const skewed = [10 * MINUTE, -9 * HOUR, -9 * HOUR].map((ageMs) =>
  placeRun(buildSampleRun({ task_class: 'clock' }), 'skewed', ageMs),
);

const versioned = [
  ...Array.from({ length: 60 }, (_, index) =>
    buildSampleRun({ iterations: 3 + (index % 4), service_version: `${LONG_PREFIX}-${index % 12}` }),
  ),
  buildSampleStall({ iterations: 1000, budget: null, service_version: `${LONG_PREFIX}-0` }),
].map((run) => placeRun({ ...run, task_class: 'versioned' }, 'versions', HOUR));

const customers = [
  withTurnCost(
    buildStallOn('fetch_page', { task_class: 'crawl', model: 'large', tenant: 'acme', conversation_id: 'c-1' }),
    0.25,
  ),
  withTurnCost(buildStallOn('parse_page', { task_class: 'crawl', model: 'small', tenant: 'globex' }), 0.1),
  buildStallOn('local_tool', { task_class: 'self-hosted', model: 'unlisted', tenant: 'acme' }),
].map((run) => placeRun(run, 'customers', HOUR));

/** Stalls from turns 96, 196, 296, 396 and 496, each on a tool of its own. */
const fiveStallScript = [1, 2, 3, 4, 5]
  .map((index) => `${repeatWord('work', 95)} ${repeatWord(`tool_${index}=`, 5)}`)
  .join(' ');
const parents = [buildSampleRun({ run_id: 'nightly' }), buildSampleRun({ run_id: 'nightly', iterations: 77 })];
export const resumed = buildResumedRun({ run_id: 'resumed' });
export const SEARCHED_TRACE_ID = '0f3a9c1e7b2d4a6f8c5e1d3b5a7c9e2f';

const details = [
  withTurnCost(buildRunWithStalls(fiveStallScript, { run_id: 'five-stalls' }), 0.01),
  buildRunWithStalls('a first_tool= first_tool= b second_tool= second_tool=', {
    run_id: 'two-stalls',
    task_class: 'relapse',
  }),
  buildSampleRun({ run_id: 'very-long', turns: buildSampleTurns(repeatWord('work', 1200)) }),
  ...resumed,
  ...parents,
  buildSampleRun({ run_id: 'child', parent_run_id: 'nightly', trace_id: parents[1].trace_id }),
  buildSampleRun({ run_id: 'c0ffee00-job', trace_id: SEARCHED_TRACE_ID }),
  ...['a', 'b'].map((suffix) => buildSampleRun({ run_id: `${LONG_PREFIX}-${suffix}` })),
].map((run) => placeRun(run, 'details', HOUR));

export const stalledRun = buildStallOn('lookup_invoice', { task_class: 'reconcile' });

const billing = [
  stalledRun,
  buildSampleRun({ task_class: 'check', trace_id: stalledRun.trace_id, parent_run_id: stalledRun.run_id }),
  buildRunWithStalls('a x= x= x=', { task_class: HOSTILE_CLASS }),
  ...buildSampleRuns(60, { task_class: 'reconcile' }),
].map((run, index) => placeRun(run, 'billing', 3 * HOUR + index * MINUTE));
for (const turn of billing[2].turns.slice(1)) turn.calls[0].tool = HOSTILE_TOOL;

const archived = [placeRun(buildSampleRun({ task_class: 'old' }), 'archive', 3 * DAY)];

export const STORED_RUNS: RunRecord[] = [
  release,
  manyClasses,
  scheduled,
  skewed,
  versioned,
  customers,
  details,
  billing,
  archived,
].flat();
