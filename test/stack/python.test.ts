// Real Python producers at their default settings, on the scripted model, exporting straight to `serve`.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startAnalyzer } from '../../examples/support/analyzer.ts';
import { runProgram } from '../../examples/support/child.ts';
import { type Reply, type Script, startModelServer } from '../../examples/support/model-server.ts';
import { installCondaProgram, installOnce } from './tools/install.ts';

const DIRECTORY = join(import.meta.dirname, 'python');
/** As in python/common.py. */
const MAX_TURNS = 6;
const FILES = ['invoices', 'payments', 'refunds', 'credits', 'rates', 'ledger', 'taxes'];

const readFiles = (...paths: string[]): Reply => ({
  calls: paths.map((path) => ({ tool: 'read_file', args: { path } })),
});
const ANSWER: Reply = { text: 'Done.' };

/** By task, one reply a turn. The model answers once a list is used up. */
const REPLIES: Record<string, Reply[]> = {
  healthy: [readFiles('invoices', 'payments'), readFiles('refunds'), ANSWER],
  repeating: FILES.map(() => readFiles('invoices')),
  progressing: FILES.map((path) => readFiles(path)),
  reporting: [
    readFiles('invoices'),
    readFiles('refunds'),
    { calls: [{ tool: 'file_report', args: { summary: 'ok' } }] },
  ],
  failing: [readFiles('invoices'), { status: 400 }],
};
const TASKS = Object.keys(REPLIES);

const script: Script = ({ prompt, turn, tools }) => {
  const reply = REPLIES[TASKS.find((task) => prompt.includes(task))][turn - 1] ?? ANSWER;
  // Semantic Kernel puts the plugin's name before each tool's.
  const findOfferedName = (tool: string) => tools.find((offered) => offered.endsWith(tool)) ?? tool;
  return { ...reply, calls: reply.calls?.map((call) => ({ ...call, tool: findOfferedName(call.tool) })) };
};

/** The files in python/requirements, whose versions conflict. */
const ENVIRONMENTS = ['producers', 'openai-v2'];
const INSTALL_SCRIPT = `rm -rf venv
"$PYTHON" -m venv venv
printf %s "$INPUT" > requirements.txt
venv/bin/pip install --quiet -r requirements.txt`;

const pythonByEnvironment = new Map<string, string>();

beforeAll(async () => {
  const version = await readFile(join(DIRECTORY, '.python-version'), 'utf8');
  const PYTHON = await installCondaProgram('python', `python=${version.trim()}`);
  for (const name of ENVIRONMENTS) {
    const requirements = await readFile(join(DIRECTORY, 'requirements', `${name}.txt`), 'utf8');
    const directory = await installOnce(`python-${name}`, INSTALL_SCRIPT, requirements, { PYTHON });
    pythonByEnvironment.set(name, join(directory, 'venv/bin/python'));
  }
});

interface ProducerOptions {
  /** The framework returns normally at its cap, so the analyzer's config declares it. */
  declaresCap?: boolean;
  env?: Record<string, string>;
  /** One of `ENVIRONMENTS`. */
  environment?: string;
}

/** Returns the runs by task. */
async function runProducer(producer: string, tasks: string[], options: ProducerOptions) {
  const { declaresCap, env, environment = 'producers' } = options;
  const python = pythonByEnvironment.get(environment);
  const directory = await mkdtemp(join(tmpdir(), 'loopledger-config-'));
  const configFile = join(directory, 'loopledger.yaml');
  await writeFile(configFile, declaresCap ? `budget: { max_turns: ${MAX_TURNS} }` : '{}');
  const model = await startModelServer(script);
  const analyzer = await startAnalyzer({ args: ['--config', configFile, '--idle', '3s', '--grace', '1s'] });
  onTestFinished(async () => {
    await Promise.all([model.close(), analyzer.stop(), rm(directory, { recursive: true })]);
  });

  const { code, stderr } = await runProgram(python, ['-B', join(DIRECTORY, 'main.py'), producer, ...tasks], {
    cwd: directory,
    env: {
      ...model.env,
      ...analyzer.env,
      OTEL_SERVICE_NAME: producer,
      // One export at exit, so that no timer of the analyzer's depends on how fast the agent runs.
      OTEL_BSP_SCHEDULE_DELAY: '600000',
      OTEL_BLRP_SCHEDULE_DELAY: '600000',
      HF_HUB_OFFLINE: '1',
      ...env,
    },
  });
  expect(code, stderr).toBe(0);
  const runs = (await analyzer.finishedRuns(tasks.length)).toSorted((a, b) => a.started_at - b.started_at);
  expect(runs).toHaveLength(tasks.length);
  const stallCount = await analyzer.metric('loop_stalls_total', { service: producer });
  expect(stallCount).toBe(runs.filter(({ stall }) => stall).length);
  return Object.fromEntries(tasks.map((task, index) => [task, runs[index]]));
}

const raisesAt = (resource: string, limit: number) => ({ inferred: false, budget: { resource, limit } });
const RAISES = raisesAt('turns', MAX_TURNS);
const GRAPH_RAISES = raisesAt('graph_steps', 2 * MAX_TURNS);
const FORCES_ANSWER = { inferred: true, iterations: MAX_TURNS + 1, budget: { resource: 'turns', limit: MAX_TURNS } };
const RETURNS = { inferred: true, tool_calls: MAX_TURNS, budget: { resource: 'turns', limit: MAX_TURNS } };

interface Case extends ProducerOptions {
  producer: string;
  /** What differs between producers in a run that hits the cap. */
  atCap: object;
  /** Content is off by default, and the hint names the variables that turn it on. */
  needsHint?: boolean;
  /** What differs from the usual record, by task. */
  overrides?: Record<string, object>;
}

const WITHOUT_MODEL_SPANS = Object.fromEntries(TASKS.map((task) => [task, { iterations: null, cost_usd: undefined }]));

const CASES: Case[] = [
  { producer: 'pydantic_ai_native', atCap: RAISES },
  { producer: 'openinference_langgraph', atCap: GRAPH_RAISES },
  { producer: 'otel_langgraph', atCap: GRAPH_RAISES, needsHint: true },
  { producer: 'langfuse_langgraph', atCap: GRAPH_RAISES },
  { producer: 'langsmith_langgraph', atCap: GRAPH_RAISES },
  { producer: 'logfire_openai_agents', atCap: RAISES },
  { producer: 'logfire_openai', atCap: RETURNS, declaresCap: true },
  {
    producer: 'otel_openai_agents',
    atCap: RAISES,
    needsHint: true,
    overrides: WITHOUT_MODEL_SPANS,
  },
  { producer: 'otel_openai_rootless', environment: 'openai-v2', atCap: RETURNS, declaresCap: true, needsHint: true },
  // A call that fails has no span.
  { producer: 'litellm_native', atCap: RETURNS, declaresCap: true, overrides: { failing: { iterations: 1 } } },
  { producer: 'strands_native', atCap: { inferred: false, budget: { resource: 'turns' } } },
  { producer: 'agent_framework_native', atCap: FORCES_ANSWER, declaresCap: true, needsHint: true },
  { producer: 'semantic_kernel_native', atCap: FORCES_ANSWER, declaresCap: true, needsHint: true },
  {
    producer: 'openinference_agno',
    atCap: { inferred: true, iterations: MAX_TURNS + 2, budget: { resource: 'tool_calls', limit: MAX_TURNS } },
  },
];

function buildExpectedRuns({ atCap, overrides = {} }: Case, isJudged: boolean) {
  const capped = { stop_reason: 'budget-exhausted', iterations: MAX_TURNS, tool_calls: MAX_TURNS, ...atCap };
  const expected = {
    healthy: {
      stop_reason: 'success',
      iterations: 3,
      tool_calls: 3,
      stall: null,
      cost_usd: expect.closeTo(0.00105, 6),
    },
    repeating: { ...capped, stall: isJudged ? { kind: 'repeat', since_iteration: 2 } : null },
    progressing: { ...capped, judged: isJudged, stall: null },
    reporting: { stop_reason: 'success', iterations: 3, stall: null },
    failing: { stop_reason: 'error', iterations: 2, tool_calls: 1 },
  };
  // The API leaves out a field that is undefined.
  const omitUndefined = (run: object) =>
    Object.fromEntries(Object.entries(run).filter(([, value]) => value !== undefined));
  return Object.fromEntries(TASKS.map((task) => [task, omitUndefined({ ...expected[task], ...overrides[task] })]));
}

test.each(CASES)('$producer', async (testCase) => {
  const runs = await runProducer(testCase.producer, TASKS, testCase);
  expect(runs).toMatchObject(buildExpectedRuns(testCase, !testCase.needsHint));
  expect(new Set(Object.values(runs).map((run) => run.task_class)).size).toBe(1);
  if (!testCase.needsHint) return;

  const settings = [...runs.repeating.hint.matchAll(/\b([A-Z_]+)=(\w+)/g)].map(([, name, value]) => [name, value]);
  const withContent = await runProducer(testCase.producer, TASKS, { ...testCase, env: Object.fromEntries(settings) });
  expect(withContent).toMatchObject(buildExpectedRuns(testCase, true));
});

test('content that is exported as log records joins its spans', async () => {
  const env = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true' };
  expect(
    await runProducer('otel_openai_rootless', ['repeating'], { declaresCap: true, env, environment: 'openai-v2' }),
  ).toMatchObject({
    repeating: { stop_reason: 'budget-exhausted', iterations: MAX_TURNS, stall: { kind: 'repeat' } },
  });
});

test('loops that follow each other under one span are one run each', async () => {
  const env = {
    OTEL_SEMCONV_STABILITY_OPT_IN: 'gen_ai_latest_experimental',
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'span_only',
  };
  const testCase = { producer: 'otel_openai_batch', environment: 'openai-v2', atCap: RETURNS, declaresCap: true, env };
  expect(await runProducer(testCase.producer, TASKS, testCase)).toMatchObject(buildExpectedRuns(testCase, true));
});

test('smolagents forces an answer at its cap', async () => {
  expect(await runProducer('openinference_smolagents', ['repeating'], {})).toMatchObject({
    repeating: { stop_reason: 'budget-exhausted', ...FORCES_ANSWER, tool_calls: MAX_TURNS, stall: { kind: 'repeat' } },
  });
});

test('smolagents ends a run with a model error, which is not the parent of the next', async () => {
  expect(await runProducer('openinference_smolagents', ['failing', 'repeating'], {})).toMatchObject({
    failing: { stop_reason: 'error', iterations: 2, abandoned: false },
    repeating: { stop_reason: 'budget-exhausted', parent_run_id: null },
  });
});
