// A synthetic day of traffic, as plain GenAI spans. The analyzer judges them as it would anyone's.
import { randomBytes } from 'node:crypto';

export const SYNTHETIC_SERVICE = 'synthetic-history';

interface Call {
  tool: string;
  input: string;
  result: string;
  failed?: boolean;
  /** The calls of a sub-agent that this call starts. */
  subAgentCalls?: Call[];
}

interface Workload {
  runsPerHour: number;
  cap: number;
  /** The calls that a run would make with no cap. */
  planCalls(afterRelease: boolean): Call[];
}

const HOUR_MS = 3_600_000;
const TENANTS = ['acme', 'globex', 'initech'];
const TURN_MS = 2500;
export const RELEASE = { hoursAgo: 5, before: '1.4.0', after: '1.5.0' };

let seed = 7;
function getRandom(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const sampleCount = (typical: number): number =>
  Math.max(1, Math.round(typical * 2 ** (getRandom() + getRandom() + getRandom() - 1.5)));
const createWord = (): string => Array.from({ length: 8 }, () => String.fromCharCode(103 + 20 * getRandom())).join('');

const createDistinctCalls = (tool: string, count = 1): Call[] =>
  Array.from({ length: count }, () => ({ tool, input: createWord(), result: `Found ${createWord()}.` }));
const repeatCalls = (calls: Call[], times: number): Call[] => Array(times).fill(calls).flat();
const createFixCalls = (fix: string): Call[] => [
  { tool: 'edit_file', input: fix, result: 'Saved.' },
  { tool: 'run_tests', input: 'all', result: `1 failed: ${fix}` },
];
const REFUSED_LOOKUP: Call = { tool: 'lookup_invoice', input: 'INV-2041', result: '400 Bad Request', failed: true };

const WORKLOADS: Record<string, Workload> = {
  'answer-ticket': {
    runsPerHour: 40,
    cap: 10,
    planCalls: () => [
      ...createDistinctCalls('search_docs', sampleCount(2)),
      ...repeatCalls(createDistinctCalls('read_article'), getRandom() < 0.008 ? 10 : 1),
    ],
  },
  // The regression: since the release, one tool refuses some lookups with an error that the model cannot act on.
  reconcile: {
    runsPerHour: 30,
    cap: 20,
    planCalls(afterRelease) {
      const refusals = getRandom() < (afterRelease ? 0.4 : 0.015) ? 20 : afterRelease ? sampleCount(2) : 0;
      return [
        ...createDistinctCalls('read_ledger', sampleCount(2)),
        ...repeatCalls([REFUSED_LOOKUP], refusals),
        ...createDistinctCalls('lookup_invoice', sampleCount(2)),
        ...createDistinctCalls('post_entry'),
      ];
    },
  },
  'fix-tests': {
    runsPerHour: 12,
    cap: 25,
    planCalls: () => [
      ...createDistinctCalls('read_file', sampleCount(3)),
      ...(getRandom() < 0.05
        ? repeatCalls([...createFixCalls(createWord()), ...createFixCalls(createWord())], 7)
        : Array.from({ length: sampleCount(2) }, createWord).flatMap(createFixCalls)),
    ],
  },
  migrate: { runsPerHour: 6, cap: 15, planCalls: () => createDistinctCalls('migrate_table', sampleCount(9)) },
  research: {
    runsPerHour: 6,
    cap: 15,
    planCalls: () => [
      ...createDistinctCalls('search_web', sampleCount(2)),
      ...createDistinctCalls('fetch_page').map((call) =>
        getRandom() < 0.2 ? { ...call, result: call.result.repeat(sampleCount(5000)) } : call,
      ),
      ...createDistinctCalls('ask_checker').map((call) => ({
        ...call,
        subAgentCalls: createDistinctCalls('search_web', sampleCount(2)),
      })),
    ],
  },
};

type Attributes = Record<string, string | number>;
const createHexId = (bytes: number): string => randomBytes(bytes).toString('hex');
const encodeAttributes = (attributes: Attributes) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'string' ? { stringValue: value } : { intValue: value },
  }));

interface Run {
  agent: string;
  calls: Call[];
  cap: number;
  start: number;
  /** Leaves out the run's own span, which only comes when it ends. */
  isOpen?: boolean;
}

function buildRunSpans(
  { agent, calls, cap, start, isOpen }: Run,
  traceId = createHexId(16),
  parentSpanId?: string,
): object[] {
  const runId = createHexId(8);
  const buildSpan = (operation: string, from: number, to: number, attributes: Attributes) => ({
    traceId,
    spanId: createHexId(8),
    parentSpanId: runId,
    name: operation,
    startTimeUnixNano: `${Math.round(from)}000000`,
    endTimeUnixNano: `${Math.round(to)}000000`,
    attributes: encodeAttributes({ 'gen_ai.operation.name': operation, 'gen_ai.agent.name': agent, ...attributes }),
  });
  const turns = [...calls, undefined].slice(0, cap);
  const turnMs = parentSpanId ? TURN_MS / 20 : TURN_MS;
  const spans = turns.flatMap((call, index) => {
    const turnStart = start + index * turnMs;
    const chat = buildSpan('chat', turnStart, turnStart + turnMs / 2, {
      'gen_ai.response.finish_reasons': call ? 'tool_calls' : 'stop',
      'gen_ai.provider.name': 'openai',
      'gen_ai.request.model': 'gpt-4o',
      'gen_ai.usage.input_tokens': 900 + 260 * index,
      'gen_ai.usage.output_tokens': sampleCount(60),
    });
    if (!call) return [chat];
    const tool = buildSpan('execute_tool', turnStart + turnMs / 2, turnStart + turnMs, {
      'gen_ai.tool.name': call.tool,
      'gen_ai.tool.call.arguments': JSON.stringify({ input: call.input }),
      'gen_ai.tool.call.result': call.result,
      ...(call.failed && { 'error.type': 'HttpError' }),
    });
    const child = call.subAgentCalls && {
      agent: 'check-facts',
      calls: call.subAgentCalls,
      cap: 10,
      start: turnStart + turnMs / 2,
    };
    return [chat, tool, ...(child ? buildRunSpans(child, traceId, tool.spanId) : [])];
  });
  const runAttributes = {
    'loop.tenant': TENANTS[Math.floor(start) % TENANTS.length] as string,
    'gen_ai.agent.finish_reason': calls.length < cap ? 'completed' : 'max_iterations',
  };
  const runSpan = {
    ...buildSpan('invoke_agent', start, start + turns.length * turnMs, runAttributes),
    spanId: runId,
    parentSpanId,
  };
  return isOpen ? spans : [...spans, runSpan];
}

function buildRequest(version: string, runs: Run[]): string {
  const attributes = encodeAttributes({
    'service.name': SYNTHETIC_SERVICE,
    'service.version': version,
    'deployment.environment.name': 'synthetic',
  });
  return JSON.stringify({
    resourceSpans: [{ resource: { attributes }, scopeSpans: [{ spans: runs.flatMap((run) => buildRunSpans(run)) }] }],
  });
}

/** OTLP/JSON requests: one for each of the last 24 hours, and one with runs that are stalled and still open. */
export function* generateHistory(now: number): Generator<string> {
  for (let hoursAgo = 24; hoursAgo > 0; hoursAgo--) {
    const afterRelease = hoursAgo <= RELEASE.hoursAgo;
    const runs = Object.entries(WORKLOADS).flatMap(([agent, { runsPerHour, cap, planCalls }]) =>
      Array.from({ length: runsPerHour }, () => ({
        agent,
        cap,
        calls: planCalls(afterRelease),
        start: now - (hoursAgo - getRandom()) * HOUR_MS - cap * TURN_MS,
      })),
    );
    yield buildRequest(afterRelease ? RELEASE.after : RELEASE.before, runs);
  }
  const stalledRuns = [8, 14].map((turns): Run => {
    const calls = [...createDistinctCalls('read_ledger', 2), ...repeatCalls([REFUSED_LOOKUP], turns)];
    return { agent: 'reconcile', calls, cap: turns, start: now - turns * TURN_MS, isOpen: true };
  });
  yield buildRequest(RELEASE.after, stalledRuns);
}
