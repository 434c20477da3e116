import { expect } from 'vitest';
import type { CapturedSpan } from '../support/otlp-capture.ts';
import { CANARY } from './app/tools.ts';
import type { Observation } from './harness.ts';
import type { Driver, ExpectedRun } from './types.ts';

export interface RecordedRun {
  span: CapturedSpan;
  /** The spans that carry an iteration's verdict, in order. */
  iterations: CapturedSpan[];
  /** Every span with the run's id, but for the run's own. */
  members: CapturedSpan[];
}

const SPAN_STATUS_ERROR = 2;
const VERDICT = ['loop.iteration', 'loop.delta_kind', 'loop.stop_reason', 'loop.allowed_next'];

const getAttribute = (name: string) => (span: CapturedSpan) => span.attributes[name];
const hasAttribute = (name: string) => (span: CapturedSpan) => name in span.attributes;
const omitUndefined = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, v]) => v !== undefined));
const sortRuns = <T>(runs: T[], isChild: (run: T) => unknown, iterations: (run: T) => number) =>
  runs.toSorted((a, b) => Number(!!isChild(a)) - Number(!!isChild(b)) || iterations(a) - iterations(b));

/** Parents before children, then fewest iterations first. */
export function extractRuns(spans: CapturedSpan[]): RecordedRun[] {
  const runSpans = spans.filter(hasAttribute('loop.run.iterations'));
  return sortRuns(runSpans, getAttribute('loop.run.parent_id'), getAttribute('loop.run.iterations')).map((span) => {
    const id = span.attributes['loop.run.id'];
    const members = spans.filter((other) => other !== span && other.attributes['loop.run.id'] === id);
    const iterations = members
      .filter(hasAttribute('loop.delta_kind'))
      .sort((a, b) => a.attributes['loop.iteration'] - b.attributes['loop.iteration']);
    return { span, members, iterations };
  });
}

export function expectSpans({ spans }: Observation, expected: ExpectedRun[]): void {
  const runs = extractRuns(spans);
  expect(runs.map((run, index) => summarizeRun(run, expected[index]))).toMatchObject(
    expected.map((run) => ({ ...omitUndefined(run), stall: run.stall, isChild: run.isChild ?? false })),
  );
  const ids = runs.map((run) => run.span.attributes['loop.run.id']);
  for (const span of spans.filter(hasAttribute('gen_ai.operation.name'))) {
    expect(ids, `the run of span "${span.name}"`).toContain(span.attributes['loop.run.id']);
  }
  for (const run of runs) {
    expectWellFormed(run);
    if (hasAttribute('loop.run.parent_id')(run.span)) expect(ids).toContain(run.span.attributes['loop.run.parent_id']);
  }
}

function summarizeRun({ span: { attributes }, iterations, members }: RecordedRun, expected?: ExpectedRun): ExpectedRun {
  const tools = members.filter((span) => span.attributes['gen_ai.operation.name'] === 'execute_tool');
  return {
    stopReason: attributes['loop.run.abandoned'] ? 'unknown' : attributes['loop.stop_reason'],
    iterations: attributes['loop.run.iterations'],
    toolCalls: attributes['loop.run.tool_calls'],
    failedToolCalls: tools.filter((span) => span.status.code === SPAN_STATUS_ERROR).length,
    deltas: iterations.map(getAttribute('loop.delta_kind')).slice(0, expected?.deltas?.length),
    nodes: iterations.map(getAttribute('loop.node')),
    stall: attributes['loop.stall.kind'] && {
      kind: attributes['loop.stall.kind'],
      since_iteration: attributes['loop.stall.since_iteration'],
    },
    budget: { resource: attributes['loop.budget.resource'], limit: attributes['loop.budget.limit'] },
    isChild: 'loop.run.parent_id' in attributes,
  };
}

/** The rules that hold for every run, whatever happened in it. */
function expectWellFormed({ span, iterations, members }: RecordedRun): void {
  const count = span.attributes['loop.run.iterations'];
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  expect(iterations.map(getAttribute('loop.iteration')), 'one verdict for each iteration').toEqual(numbers);
  for (const carrier of count && !span.attributes['loop.run.abandoned'] ? [...iterations, span] : iterations) {
    expect(Object.keys(carrier.attributes), carrier.name).toEqual(expect.arrayContaining(VERDICT));
  }
  expect(iterations.slice(0, -1).map(getAttribute('loop.stop_reason'))).toEqual(numbers.slice(1).fill('continue'));
  for (const member of members) {
    expect(member.traceId, `the trace of "${member.name}"`).toBe(span.traceId);
    expect(member.end, `the end of "${member.name}"`).toBeGreaterThanOrEqual(member.start);
  }
}

export function expectAnalysis({ analyzed }: Observation, expected: ExpectedRun[]): void {
  const runs = sortRuns(
    analyzed,
    (run) => run.parent_run_id,
    (run) => run.iterations,
  );
  expect(runs).toMatchObject(
    expected.map((run) =>
      omitUndefined({
        stop_reason: run.stopReason,
        iterations: run.iterations,
        tool_calls: run.toolCalls,
        stall: run.stall ?? null,
        parent_run_id: run.isChild ? expect.any(String) : null,
      }),
    ),
  );
}

/** The model got the same requests, the same tools ran, and the app got the same result or error. */
export function expectSameBehaviour(observed: Observation, reference: Observation, driver: Driver): void {
  const extractBehaviour = ({ requests, endings, executed }: Observation) => {
    const sent = requests
      .toSorted((a, b) => a.prompt.localeCompare(b.prompt) || a.turn - b.turn || a.attempt - b.attempt)
      .map(({ body, headers: { host, 'content-length': length, ...headers } }) => ({ body, headers }));
    const json = JSON.stringify({ endings, executed: executed.toSorted(), sent }).replaceAll(/127\.0\.0\.1:\d+/g, '');
    return JSON.parse(driver.scrub?.(json) ?? json);
  };
  expect(extractBehaviour(observed)).toEqual(extractBehaviour(reference));
}

export function expectNoContent(payloads: string[], ...otherContent: string[]): void {
  expect(payloads).not.toEqual([]);
  for (const content of [CANARY, ...otherContent]) {
    expect(payloads.join().match(new RegExp(`.{0,120}${content}`))?.[0]).toBeUndefined();
  }
}
