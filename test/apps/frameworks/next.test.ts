import { cp, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { runNode } from '../../../examples/support/child.ts';
import { checkEnforcedStop, checkHealthyRun, checkObservedStall } from '../support/checks.ts';
import { type App, PRELOAD } from '../support/harness.ts';
import { AI_7, useApp } from './support.ts';

const PACKAGE_DIRECTORY = new URL('../../../packages/instrumentation/', import.meta.url);
const PACKAGES = {
  ...AI_7,
  next: '16.5.3',
  react: '19.3.1',
  'react-dom': '19.3.1',
  '@vercel/otel': '2.3.0',
  '@opentelemetry/api': '1.9.1',
  '@opentelemetry/api-logs': '0.223.3',
  '@opentelemetry/instrumentation': '0.223.3',
  '@opentelemetry/resources': '2.12.2',
  '@opentelemetry/sdk-logs': '0.223.3',
  '@opentelemetry/sdk-metrics': '2.12.2',
  '@opentelemetry/sdk-trace-base': '2.12.2',
  ...JSON.parse(await readFile(new URL('package.json', PACKAGE_DIRECTORY), 'utf8')).dependencies,
};

/** Turbopack does not follow a link out of the project, so the package is copied, as an install would. */
async function copyInstrumentation({ directory }: App): Promise<void> {
  const target = join(directory, 'node_modules/@loopledger/instrumentation');
  await rm(target);
  for (const name of ['package.json', 'dist']) {
    await cp(new URL(name, PACKAGE_DIRECTORY), join(target, name), { recursive: true });
  }
}

const getApp = useApp('next', PACKAGES, 'next-app');
beforeAll(() => copyInstrumentation(getApp()));

describe.each(['bundled', 'external'])('Next.js with ai %s', (aiPackage) => {
  // These two variables switch off the build's telemetry and its registry look-up.
  const env = {
    AI_PACKAGE: aiPackage,
    NEXT_TELEMETRY_DISABLED: '1',
    NEXT_IGNORE_INCORRECT_LOCKFILE: '1',
    NODE_ENV: 'production',
  };
  const options = { args: ['serve.mjs'], env };

  beforeAll(async () => {
    const cwd = getApp().directory;
    const cli = join(dirname(cwd), 'node_modules/next/dist/bin/next');
    const { code, stdout, stderr } = await runNode([cli, 'build'], { cwd, env, timeoutMs: 800_000 });
    expect(code, stdout + stderr).toBe(0);
  });

  it('records a healthy run in enforce mode', () => checkHealthyRun(getApp(), options));
  it('records a stalled run at its cap', () =>
    checkObservedStall(getApp(), options, { inferred: aiPackage === 'bundled' }));
  it('stops a stalled run', () => checkEnforcedStop(getApp(), options));
  it('counts a run once with the instrumentation also preloaded', () =>
    checkEnforcedStop(getApp(), { env, args: [...PRELOAD, 'serve.mjs'] }));
});
