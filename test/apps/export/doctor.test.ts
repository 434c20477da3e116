import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Analyzer, startAnalyzer } from '../../../examples/support/analyzer.ts';
import { ANALYZER_CLI, createIsolatedEnvironment, REGISTER, runNode } from '../../../examples/support/child.ts';
import { serveOnLoopback } from '../../../examples/support/loopback.ts';
import { createScript, startModelServer } from '../../../examples/support/model-server.ts';
import { AGENT, NODE_SDK } from '../../instrumentation/run-script.ts';
import { startOtlpCapture } from '../../support/otlp-capture.ts';

const TOKENS = { LOOPLEDGER_SEND_TOKEN: 'send', LOOPLEDGER_READ_TOKEN: 'read' };
const ONE_RUN = `${AGENT} await runAgent(); console.log('answered');`;

let analyzer: Analyzer;
beforeAll(async () => {
  analyzer = await startAnalyzer({ env: TOKENS });
});
afterAll(() => analyzer.stop());

const buildEnv = (env = {}) => ({ LOOPLEDGER_ENDPOINT: analyzer.url, ...TOKENS, ...env });
const buildCommand = (script: string, nodeArgs = REGISTER) => [
  'node',
  ...nodeArgs,
  '--input-type=module',
  '--eval',
  script,
];

async function runDoctor(script: string, env = {}, { nodeArgs = REGISTER, flags = [] } = {}) {
  const args = [ANALYZER_CLI, 'doctor', '--format', 'json', ...flags, '--', ...buildCommand(script, nodeArgs)];
  const { code, stdout } = await runNode(args, { env: buildEnv(env) });
  return { code, ...JSON.parse(stdout) };
}

const matchProblem = (cause: string, fix: string) => ({
  cause: expect.stringContaining(cause),
  fix: expect.stringContaining(fix),
});

it('finds no problem in an app that is recorded, limited and delivered', async () => {
  const env = buildEnv({ LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: '6' });
  const { code, stdout } = await runNode([ANALYZER_CLI, 'doctor', '--', ...buildCommand(ONE_RUN)], { env });
  const lines = [
    /^answered$/m,
    /enforce mode, exit code 0/,
    /^ {2}ai +7\.\S+ +yes$/m,
    /clerk +1 +3 +success/,
    /max_turns +6 +ai +yes/,
    /\/v1\/traces +private +6$/m,
    /has 1 of 1 run/,
    /None found/,
  ];
  for (const line of lines) expect(stdout).toMatch(line);
  expect(code).toBe(0);
});

it('says that a limit is only observed', async () => {
  const { limits } = await runDoctor(ONE_RUN, { LOOPLEDGER_MAX_TURNS: '6' });
  expect(limits).toMatchObject([
    { name: 'budget.max_turns', binds: false, reason: expect.stringContaining('enforce') },
  ]);
});

it("follows spans through the app's own exporter", async () => {
  const env = {
    LOOPLEDGER_ENDPOINT: undefined,
    OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer%20send',
    ...analyzer.env,
  };
  const script = `${AGENT} ${NODE_SDK} const sdk = startSdk(); await runAgent(); await sdk.shutdown();`;
  expect(await runDoctor(script, env)).toMatchObject({
    code: 0,
    destinations: [{ exporter: 'app', delivered_spans: 6 }],
    analyzer: { found_runs: 1 },
  });
});

it('lists a model call that belongs to no run', async () => {
  const model = await startModelServer(createScript({ text: 'Hello.' }));
  const script = `import OpenAI from 'openai';
    await new OpenAI().chat.completions.create({ model: 'gpt-4o-mini', messages: [{ role: 'user', content: 'Hi' }] });`;
  const report = await runDoctor(script, model.env);
  await model.close();
  expect(report).toMatchObject({ code: 1, runs: [], calls_outside_runs: [{ model: 'gpt-4o-mini', calls: 1 }] });
});

it.each([
  ['is not instrumented', ONE_RUN, {}, [], matchProblem('did not load', '--import')],
  ['has a bad setting', ONE_RUN, { LOOPLEDGER_MODE: 'on' }, REGISTER, matchProblem('exited with code 1', 'agent')],
  [
    'has a wrong token',
    ONE_RUN,
    { LOOPLEDGER_SEND_TOKEN: 'x' },
    REGISTER,
    matchProblem('401', 'LOOPLEDGER_SEND_TOKEN'),
  ],
  [
    'lacks the read token',
    ONE_RUN,
    { LOOPLEDGER_READ_TOKEN: '' },
    REGISTER,
    matchProblem('401', 'LOOPLEDGER_READ_TOKEN'),
  ],
  [
    'exports nothing',
    ONE_RUN,
    { LOOPLEDGER_ENDPOINT: undefined, OTEL_SDK_DISABLED: 'true' },
    REGISTER,
    matchProblem('no endpoint', 'OTEL_SDK_DISABLED'),
  ],
  [
    'exits during a run',
    `${AGENT} await runAgent({ onTool: () => process.exit() });`,
    {},
    REGISTER,
    matchProblem('unfinished', 'stream'),
  ],
])('names the fix for an app that %s', async (_, script, env, nodeArgs, problem) => {
  expect(await runDoctor(script, env, { nodeArgs })).toMatchObject({ code: 1, problems: [problem] });
});

it('names an analyzer that is down', async () => {
  const endpoint = await serveOnLoopback(async () => {});
  await endpoint.close();
  const { problems } = await runDoctor(ONE_RUN, { LOOPLEDGER_ENDPOINT: endpoint.url });
  expect(problems).toEqual([matchProblem('ECONNREFUSED', 'loopledger serve')]);
});

it('notices that a receiver accepted the spans and the analyzer did not get them', async () => {
  const capture = await startOtlpCapture();
  const env = { LOOPLEDGER_ENDPOINT: undefined, ...capture.env };
  const { problems } = await runDoctor(ONE_RUN, env, { flags: ['--analyzer', analyzer.url] });
  await capture.close();
  expect(problems).toEqual([matchProblem('has 0 of', 'LOOPLEDGER_ENDPOINT')]);
});

it('reports on a server that is interrupted', async () => {
  const script = `import { flush } from '@loopledger/instrumentation';
    ${AGENT} await runAgent(); await flush(); console.error('listening'); setInterval(() => {}, 1000);`;
  const doctor = spawn(process.execPath, [ANALYZER_CLI, 'doctor', '--', ...buildCommand(script)], {
    cwd: new URL('../..', import.meta.url),
    env: { ...createIsolatedEnvironment(tmpdir()), ...buildEnv() },
  });
  await once(doctor.stderr, 'data');
  doctor.kill('SIGINT');
  expect(await text(doctor.stdout)).toMatch(/killed by SIGINT.*None found/s);
});

it('exits with 2 for a command that does not exist', async () => {
  expect(await runNode([ANALYZER_CLI, 'doctor', '--', './absent'])).toMatchObject({
    code: 2,
    stderr: 'loopledger: cannot start "./absent": ENOENT\n',
  });
});
