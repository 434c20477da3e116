// Follows docs/install.md in empty directories. The git URL serves the latest commit, not the working tree.
import { execFile } from 'node:child_process';
import { cp, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { waitFor } from '../../examples/support/analyzer.ts';
import { REGISTER, runNode } from '../../examples/support/child.ts';
import { createScript, startModelServer } from '../../examples/support/model-server.ts';
import manifest from '../package.json' with { type: 'json' };
import { findFreePort, startService } from './tools/service.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');
const PACKAGES = ['instrumentation', 'analyzer'];
const APP_DEPENDENCIES = ['ai', '@ai-sdk/openai', 'zod'].map((name) => `${name}@${manifest.devDependencies[name]}`);

// Without the settings of the pnpm script that runs this test.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^p?npm_(?!config_registry)/i.test(name)),
);
const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });

async function installFromTarballs(app) {
  await run(ROOT, 'pnpm', 'run', 'pack', '--pack-destination', app);
  const tarballs = (await readdir(app)).filter((name) => name.endsWith('.tgz')).map((name) => `./${name}`);
  await run(app, 'npm', 'install', ...tarballs, ...APP_DEPENDENCIES, '@types/node@22');
}

async function installFromGit(app) {
  const repository = `git+${pathToFileURL(ROOT)}`;
  const sources = PACKAGES.flatMap((name) => [
    `${repository}#path:packages/${name}`,
    `--allow-build=@loopledger/${name}@${repository}`,
  ]);
  await run(app, 'pnpm', 'add', ...sources, '--allow-build=!protobufjs', ...APP_DEPENDENCIES, '@types/node@22');
}

const CONSUMER = `
const instrumentation = new LoopInstrumentation({ config: { policy: 'strict' } });
// @ts-expect-error: the config is typed
export const wrong: ConfigInput = { policy: 'strikt' };
console.log(instrumentation.instrumentationName, typeof outcomeOf, Object.keys(testing).length > 0);
`;
const IMPORTS = `import { type ConfigInput, LoopInstrumentation, outcomeOf } from '@loopledger/instrumentation';
import * as testing from '@loopledger/instrumentation/testing';`;

describe.each([
  ['tarballs', installFromTarballs],
  ['a git URL', installFromGit],
])('installed from %s', (_, install) => {
  let app: string;
  beforeAll(async () => {
    app = await mkdtemp(join(tmpdir(), 'loopledger-install-'));
    await writeFile(join(app, 'package.json'), '{ "type": "module" }');
    await install(app);
  });
  afterAll(() => rm(app, { recursive: true, force: true }));

  it("turns an unmodified agent's run into a stalled budget stop", async () => {
    const port = await findFreePort();
    const url = `http://127.0.0.1:${port}`;
    const flags = ['serve', '--port', String(port), '--grpc-port', '0', '--grace', '200ms'];
    const analyzer = await startService(join(app, 'node_modules/.bin/loopledger'), flags, { ports: [port], cwd: app });
    const model = await startModelServer(
      createScript({ calls: [{ tool: 'read_file', args: { path: 'invoices.csv' } }] }),
    );
    onTestFinished(async () => void (await Promise.all([analyzer.stop(), model.close()])));
    for (const name of ['ai-sdk.ts', 'support'])
      await cp(join(ROOT, 'examples', name), join(app, name), { recursive: true });

    const agent = await runNode([...REGISTER, 'ai-sdk.ts'], {
      cwd: app,
      env: { ...model.env, OTEL_EXPORTER_OTLP_ENDPOINT: url },
    });
    expect(agent).toMatchObject({ code: 0, stderr: '' });
    const read = async () => (await (await fetch(`${url}/api/runs`)).json()).runs;
    expect(await waitFor(read, ([found]) => found && found.stop_reason !== 'continue')).toMatchObject([
      { task_class: 'reconcile', stop_reason: 'budget-exhausted', iterations: 10, stall: { kind: 'repeat' } },
    ]);
    expect(await (await fetch(url)).text()).toContain('<script');
  });

  it.each(['mts', 'cts'])('has exports and types for a .%s consumer', async (extension) => {
    await writeFile(join(app, `consumer.${extension}`), IMPORTS + CONSUMER);
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2024', '--types', 'node', '--outDir', 'out'];
    await run(app, join(ROOT, 'node_modules/.bin/tsc'), ...options, `consumer.${extension}`);
    const output = await runNode([`out/consumer.${extension.replace('t', 'j')}`], { cwd: app });
    expect(output).toEqual({ code: 0, stdout: '@loopledger/instrumentation function true\n', stderr: '' });
  });
});
