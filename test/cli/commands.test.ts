import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';
import { buildAgentRunSpans, type RunShape, serializeSpans } from '../../packages/analyzer/test-support/otlp-spans.ts';
import { sendSpans } from '../server/client.ts';
import { createTempDirectory, startTestAnalyzer } from '../server/fixtures.ts';

const STUCK = { turns: 8, stuck: true, capped: true };

const runCli = (...args: string[]) => runNode([ANALYZER_CLI, ...args]);
const buildRuns = (count: number, shape?: RunShape) => Array.from({ length: count }, () => buildAgentRunSpans(shape));
const toJsonLine = (spans) => `${serializeSpans(spans, 'json')}\n`;

async function writeTempFile(content: string, name = 'traces.jsonl') {
  const path = join(await createTempDirectory(), name);
  await writeFile(path, content);
  return path;
}

/** The runs as JSON Lines from one `service.version`. */
const formatRelease = (version: string, traces) =>
  traces
    .map(toJsonLine)
    .join('')
    .replaceAll(
      '"deployment.environment.name","value":{"stringValue":"prod"}',
      `"service.version","value":{"stringValue":"${version}"}`,
    );

test("files and a running server's store give the same outputs", async () => {
  const traces = [
    ...buildRuns(35),
    ...buildRuns(3, STUCK),
    ...buildRuns(2, { name: 'migrate', turns: 6, capped: true }),
  ];
  // Distinct end times give the lists one order.
  for (const [index, spans] of traces.entries()) spans.at(-1).end += 1000 * index;
  const path = await writeTempFile(traces.map(toJsonLine).join(''));
  // Without declared caps, a server has no `budget.limit` for the first stop at each cap, while a file shows them all at once.
  const caps = { reconcile: { budget: { max_turns: 8 } }, migrate: { budget: { max_turns: 6 } } };
  const config = ['--config', await writeTempFile(JSON.stringify({ task_classes: caps }), 'loopledger.json')];
  const analyzer = await startTestAnalyzer({ args: config });
  await sendSpans(analyzer, traces.flat());
  const stalled = (await analyzer.finishedRuns(traces.length)).find((run) => run.stall);

  const outputs = [];
  for (const command of [
    ['analyze', '--format', 'json'],
    ['analyze'],
    ['explain', stalled.run_id.slice(0, 8)],
    ['recommend'],
  ]) {
    const [fromFile, fromStore] = await Promise.all([
      runCli(...command, path, ...config),
      runCli(...command, '--data', analyzer.data),
    ]);
    expect(fromFile).toMatchObject({ code: 0, stderr: '' });
    expect(fromStore).toEqual(fromFile);
    outputs.push(fromFile.stdout);
  }
  const [json, table, explanation, recommendation] = outputs;
  expect(JSON.parse(json).runs).toEqual(await analyzer.runs());
  expect(JSON.parse(json).summary).toMatchObject({ runs: 40, budget_stop_split: { stalled: 3, progressing: 2 } });
  expect(table).toMatch(/reconcile +38 +7\.9% +0% +3 \/ 3 +3 +0%/);
  expect(table).toMatch(/repeat from turn 2 +read_file/);
  expect(explanation).toContain('The run spent 7 turns and 770 tokens after progress ended.');
  expect(recommendation).toContain('migrate: Too few runs');
});

test('a broken record is named, the rest is analysed, and the exit code says so', async () => {
  const path = await writeTempFile(
    `${toJsonLine(buildAgentRunSpans())}{"resourceSpans": [{\n${toJsonLine(buildAgentRunSpans())}`,
  );
  const { code, stdout, stderr } = await runCli('analyze', path, '--format', 'json');
  expect(code).toBe(3);
  expect(stderr).toMatch(/^loopledger: .*traces\.jsonl:2: .+\n$/);
  expect(JSON.parse(stdout).runs).toHaveLength(2);
});

test('compare fails on a regression, between files and between versions', async () => {
  const [good, bad] = [
    formatRelease('1.0', buildRuns(30)),
    formatRelease('1.1', [...buildRuns(15), ...buildRuns(15, STUCK)]),
  ];
  const [before, after, both] = await Promise.all([writeTempFile(good), writeTempFile(bad), writeTempFile(good + bad)]);
  const [byFile, byVersion, fixed, unknown] = await Promise.all([
    runCli('compare', before, after),
    runCli('compare', '1.0', '1.1', both),
    runCli('compare', after, before),
    runCli('compare', '1.0', '2.0', both),
  ]);
  expect(byFile.code).toBe(1);
  expect(byFile.stdout).toContain('The tool whose use changed most is read_file: 2.00 -> 5.00 calls per run.');
  expect(byVersion).toEqual(byFile);
  expect(fixed.code).toBe(0);
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining('found: "1.0", "1.1"') });
});

test('filters narrow the runs and the summary alike', async () => {
  const migration = buildAgentRunSpans({ name: 'migrate' });
  Object.assign(migration.at(-1).attributes, { 'loop.tenant': 'acme', 'gen_ai.conversation.id': 'c1' });
  const path = await writeTempFile([...buildRuns(2), migration].map(toJsonLine).join(''));
  const [narrowed, byTenant, past] = await Promise.all([
    runCli('analyze', path, '--task-class', 'migrate', '--since', '1h', '--format', 'json'),
    runCli('analyze', path, '--tenant', 'acme', '--conversation-id', 'c1', '--format', 'json'),
    runCli('analyze', path, '--until', '1h'),
  ]);
  expect(JSON.parse(narrowed.stdout)).toMatchObject({ runs: [{ task_class: 'migrate' }], summary: { runs: 1 } });
  expect(byTenant).toEqual(narrowed);
  expect(past.stdout).toContain('No agent runs found');
});

test('the config comes from --config or LOOPLEDGER_CONFIG', async () => {
  const path = await writeTempFile(
    toJsonLine(buildAgentRunSpans({ capped: true, tool: (turn) => (turn < 3 ? 'read_file' : 'hand_in') })),
  );
  const config = await writeTempFile('\ufefftools:\r\n  hand_in: { role: ends-run }\r\n', 'loopledger.yaml');
  const args = [ANALYZER_CLI, 'analyze', path, '--format', 'json'];
  const results = await Promise.all([
    runNode(args),
    runNode([...args, '--config', config]),
    runNode(args, { env: { LOOPLEDGER_CONFIG: config } }),
  ]);
  expect(results.map(({ stdout }) => JSON.parse(stdout).runs[0].stop_reason)).toEqual([
    'budget-exhausted',
    'success',
    'success',
  ]);
});

test('no format lets a name steer the terminal', async () => {
  const name = '\x1b]0;title\x07\x9b2J\u202e';
  const spans = buildAgentRunSpans({ ...STUCK, name, tool: () => name });
  const path = await writeTempFile(toJsonLine(spans));
  const results = await Promise.all([
    runCli('analyze', path),
    runCli('explain', spans[0].traceId, path),
    runCli('recommend', path),
    runCli('compare', path, path),
    runCli('analyze', path, '--format', 'json'),
  ]);
  for (const { stdout } of results) {
    expect(stdout).toContain('title');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
});

test.each([
  [['analyze'], 'give trace files'],
  [['analyze', 'absent.jsonl'], 'absent.jsonl'],
  [['analyze', '--data', 'absent'], 'absent/loopledger.db does not exist'],
  [['analyze', '-', '--since', 'lately'], 'an age such as 6h'],
  [['analyze', '-', '--config', 'absent.yaml'], 'cannot read the config file'],
  [['explain', 'absent', '-'], 'no run or trace has the id absent'],
])('%j fails with one line', async (args, cause) => {
  const { code, stdout, stderr } = await runCli(...args);
  expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    code: 2,
    stdout: '',
    lines: [expect.stringContaining(cause)],
  });
});

test('a reader that stops early causes no error, and nothing warns', async () => {
  const path = await writeTempFile(buildRuns(600).map(toJsonLine).join(''));
  const child = spawn(process.execPath, [ANALYZER_CLI, 'analyze', path, '--format', 'json']);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
});
