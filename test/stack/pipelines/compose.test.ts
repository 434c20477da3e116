import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { startAnalyzer } from '../../../examples/support/analyzer.ts';
import { createTempDirectory } from '../../server/fixtures.ts';
import { installCondaProgram } from '../tools/install.ts';
import { CONFIGS, TOKENS } from './stack.ts';

const SECRETS = { ...TOKENS, COLLECTOR_TOKEN: 'agent-secret', GRAFANA_PASSWORD: 'admin-secret' };

let compose: string;
beforeAll(async () => {
  compose = await installCondaProgram('docker-compose');
});

async function readServices(env: Record<string, string>, cwd = CONFIGS) {
  const { stdout } = await promisify(execFile)(compose, ['config', '--format', 'json'], { cwd, env });
  return JSON.parse(stdout).services;
}

test('the compose file is valid, mounts files that exist, and publishes distinct loopback ports', async () => {
  const all = Object.values(await readServices(SECRETS));
  const mounts = all.flatMap(({ volumes = [] }) => volumes).filter(({ type }) => type === 'bind');
  const ports = all.flatMap((service) => service.ports ?? []);

  expect(mounts.filter(({ source }) => !existsSync(source))).toEqual([]);
  expect(new Set(ports.map(({ host_ip }) => host_ip))).toEqual(new Set(['127.0.0.1']));
  expect(new Set(ports.map(({ published }) => published)).size).toBe(ports.length);
});

test.for(Object.keys(SECRETS))('it does not start without %s', async (name) => {
  await expect(readServices({ ...SECRETS, [name]: '' })).rejects.toThrow(name);
});

test('the analyzer accepts its command line, and Grafana is provisioned from the mounted dashboards', async () => {
  const { analyzer, grafana } = await readServices(SECRETS);
  const elsewhere = /^(serve|--host=.*|--data=.*)$/;
  const started = await startAnalyzer({
    args: analyzer.command.filter((flag) => !elsewhere.test(flag)),
    env: analyzer.environment,
  });
  expect(await started.stop()).toBe(0);
  expect(existsSync(join(analyzer.build.context, analyzer.build.dockerfile))).toBe(true);

  const getMountSource = (path: string) => grafana.volumes.find(({ target }) => target === path).source;
  const { providers } = parse(
    await readFile(join(getMountSource('/etc/grafana/provisioning'), 'dashboards/loopledger.yml'), 'utf8'),
  );
  expect(existsSync(join(getMountSource(providers[0].options.path), 'overview.json'))).toBe(true);
});

test('create-env.sh writes private secrets once, and compose reads them in any shell', async () => {
  const directory = await createTempDirectory();
  await cp(CONFIGS, directory, { recursive: true, filter: (path) => !path.endsWith('.env') });
  const readAnalyzerEnvironment = async () => {
    await promisify(execFile)(join(directory, 'create-env.sh'));
    return (await readServices({}, directory)).analyzer.environment;
  };

  const first = await readAnalyzerEnvironment();
  expect(first.LOOPLEDGER_READ_TOKEN).toMatch(/^[0-9a-f]{32}$/);
  expect(first.LOOPLEDGER_READ_TOKEN).not.toBe(first.LOOPLEDGER_SEND_TOKEN);
  expect(await readAnalyzerEnvironment()).toEqual(first);
  expect((await stat(join(directory, '.env'))).mode & 0o777).toBe(0o600);
});
