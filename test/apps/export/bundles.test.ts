import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runProgram } from '../../../examples/support/child.ts';
import { installCondaProgram } from '../../stack/tools/install.ts';
import { checkEnforcedStop, checkHealthyRun, checkObservedStall, HEALTHY_SCRIPT } from '../support/checks.ts';
import { type App, PRELOAD, type RunAppOptions, runApp } from '../support/harness.ts';
import { createExportApp } from './export-app.ts';

/** What esbuild's users add for dependencies that are CommonJS. */
const REQUIRE_BANNER =
  "import { createRequire as create } from 'node:module'; const require = create(import.meta.url);";

let app: App;
/** Has no node_modules above it, as on a deployed function. */
let outputDirectory: string;

beforeAll(async () => {
  app = await createExportApp();
  outputDirectory = await mkdtemp(join(tmpdir(), 'loopledger-bundle-'));
});
afterAll(() => Promise.all([app.remove(), rm(outputDirectory, { recursive: true })]));

async function buildBundle(agent: string, format: string, includesInstrumentation: boolean): Promise<string> {
  const entry = join(app.directory, 'entry.mjs');
  const output = join(outputDirectory, `app.${format === 'esm' ? 'mjs' : 'cjs'}`);
  await writeFile(
    entry,
    `${includesInstrumentation ? "import '@loopledger/instrumentation/register';" : ''}
    import { runAgent } from './agents/${agent}.mjs';
    runAgent().then(console.log, (error) => console.log(error.name));`,
  );
  const banner = format === 'esm' && agent !== 'openai-loop' ? [`--banner:js=${REQUIRE_BANNER}`] : [];
  const flags = ['--bundle', '--minify', '--platform=node', `--format=${format}`, '--log-level=error', ...banner];
  await promisify(execFile)(join(app.directory, '../node_modules/.bin/esbuild'), [
    entry,
    ...flags,
    `--outfile=${output}`,
  ]);
  return output;
}

function defineStandardChecks(getOptions: () => Omit<RunAppOptions, 'script'>): void {
  it('records a healthy run', () => checkHealthyRun(app, getOptions()));

  it('records a stall that reaches the cap', () => checkObservedStall(app, getOptions()));

  it('stops a stall when enforcing', () => checkEnforcedStop(app, getOptions()));

  it('enforces a cost limit from a config file', async () => {
    const config = { mode: 'enforce', budget: { max_cost_usd: 0.00001 } };
    const { runs, stderr } = await runApp(app, { ...getOptions(), script: HEALTHY_SCRIPT, config });
    expect(runs, stderr).toMatchObject([{ stop_reason: 'budget-exhausted' }]);
  });
}

describe.each([
  ['ai-sdk', 'esm', 'preloaded'],
  ['ai-sdk', 'cjs', 'preloaded'],
  ['ai-sdk', 'esm', 'inside'],
  ['ai-sdk', 'cjs', 'inside'],
  ['openai-loop', 'esm', 'inside'],
  ['openai-loop', 'cjs', 'preloaded'],
  ['openai-agents', 'esm', 'preloaded'],
  ['openai-agents', 'cjs', 'inside'],
])('%s in one %s bundle, with the instrumentation %s', (agent, format, location) => {
  let bundle: string;
  beforeAll(async () => {
    bundle = await buildBundle(agent, format, location === 'inside');
  });
  const preload = location === 'inside' ? [] : PRELOAD;
  defineStandardChecks(() => ({
    execute: (env) => runProgram(process.execPath, [...preload, bundle], { env, cwd: outputDirectory }),
  }));
});

describe.each(['ai-sdk', 'openai-loop', 'openai-agents'])("a handler with %s in Lambda's runtime", (agent) => {
  function getOptions(preload: string[] = []) {
    const names = ['FUNCTION_NAME', 'FUNCTION_VERSION', 'FUNCTION_MEMORY_SIZE', 'LOG_GROUP_NAME', 'LOG_STREAM_NAME'];
    const env = {
      ...Object.fromEntries(names.map((name) => [`AWS_LAMBDA_${name}`, 'reconcile'])),
      // Only parsed: lambda-platform.mjs replaces the client that would connect to it.
      AWS_LAMBDA_RUNTIME_API: '127.0.0.1:9',
      LAMBDA_TASK_ROOT: app.directory,
      _HANDLER: 'lambda.handler',
      APP_AGENT: agent,
    };
    return { args: [...preload, '--import', './lambda-platform.mjs', '../node_modules/aws-lambda-ric/index.mjs'], env };
  }

  defineStandardChecks(getOptions);

  it('delivers a run that reaches the cap when preloaded', () => checkObservedStall(app, getOptions(PRELOAD)));
});

it('delivers a hand-written loop whose worker thread is terminated after the answer', () =>
  checkHealthyRun(app, { args: [...PRELOAD, 'worker.mjs'] }));

describe.each(['ai-sdk', 'openai-loop'])('%s on Bun', (agent) => {
  let bun: string;
  beforeAll(async () => {
    bun = await installCondaProgram('bun', 'bun=1.3');
  });
  const args = ['--no-install', '--preload', '@loopledger/instrumentation/register', 'main.mjs', agent];
  defineStandardChecks(() => ({ execute: (env) => runProgram(bun, args, { env, cwd: app.directory }) }));
});
