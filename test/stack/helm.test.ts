import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { startAnalyzer } from '../../examples/support/analyzer.ts';
import { createTempDirectory } from '../server/fixtures.ts';
import { installCondaProgram, installOnce } from './tools/install.ts';

const ROOT = join(import.meta.dirname, '../..');
const CHART = join(ROOT, 'deploy/helm/loopledger');
const REQUIRED_VALUES = { image: { repository: 'example.invalid/loopledger' }, existingSecret: 'tokens' };
const CUSTOM_VALUES = {
  replicas: 3,
  image: { ...REQUIRED_VALUES.image, tag: 7, pullSecrets: [{ name: 'registry' }] },
  publicUrl: 'https://loops.example.invalid',
  config: { tools: { 'say "hi"': { role: 'reads' } }, budget: { max_tokens: 2_000_000 } },
  extraArgs: ['--retention-age=7d'],
  extraEnv: [{ name: 'TZ', value: 'UTC' }],
  persistence: { storageClassName: 'fast' },
  podAnnotations: { team: 'agents' },
  tolerations: [{ key: 'dedicated', operator: 'Exists' }],
  podMonitor: { labels: { release: 'monitoring' } },
  prometheusRule: { labels: { release: 'monitoring' } },
};
const run = promisify(execFile);

let helm: string;
let validatorDirectory: string;
beforeAll(async () => {
  helm = await installCondaProgram('helm', 'kubernetes-helm');
  const script = `"$PYTHON" -m venv venv && venv/bin/pip install --quiet kubernetes-validate==1.37.0
npm install --silent --prefix . @kubernetes-models/prometheus-operator@6.0.0`;
  const PYTHON = await installCondaProgram('python', 'python=3.15');
  validatorDirectory = await installOnce('kubernetes-schemas', script, '', { PYTHON });
});

async function writeValues(values) {
  const file = join(await createTempDirectory(), 'values.yaml');
  writeFileSync(file, stringify({ ...REQUIRED_VALUES, ...values }));
  return file;
}

async function renderChart(values = {}) {
  const args = ['template', 'loopledger', CHART, '--namespace', 'agents', '--values', await writeValues(values)];
  const { stdout } = await run(helm, args, { maxBuffer: 2 ** 24 });
  return parseAllDocuments(stdout).map((document) => document.toJS());
}

const isCustomResource = ({ apiVersion }) => apiVersion.startsWith('monitoring.coreos.com/');
const findObject = (objects, kind) => objects.find((object) => object.kind === kind);

/** Rejects on a field of the wrong type, and in Kubernetes' own kinds on an unknown field. */
async function validateObjects(objects) {
  const modelsDirectory = join(validatorDirectory, 'node_modules/@kubernetes-models/prometheus-operator');
  const models = await import(join(modelsDirectory, 'monitoring.coreos.com/v1/index.js'));
  for (const object of objects.filter(isCustomResource)) new models[object.kind](object).validate();
  const file = join(await createTempDirectory(), 'objects.yaml');
  const builtIn = objects.filter((object) => !isCustomResource(object));
  writeFileSync(file, builtIn.map((object) => stringify(object, { version: '1.1' })).join('---\n'));
  const { stdout } = await run(join(validatorDirectory, 'venv/bin/kubernetes-validate'), ['--strict', file]);
  expect(stdout.match(/ passed for /g)).toHaveLength(builtIn.length);
}

test.for([
  ['default', {}],
  ['custom', CUSTOM_VALUES],
])('with %s values the chart passes helm lint and the schemas', async ([, values]) => {
  await run(helm, ['lint', '--strict', CHART, '--values', await writeValues(values)]);
  await validateObjects(await renderChart(values));
});

test('the schemas reject an invalid object', async () => {
  await expect(validateObjects(await renderChart({ resources: { limit: {} } }))).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining("'limit' was unexpected"),
  });
  await expect(validateObjects(await renderChart({ podMonitor: { interval: 'often' } }))).rejects.toThrow(/interval/);
});

test.for([
  ['existingSecret', { existingSecret: '' }],
  ['image.repository', { image: {} }],
])('the chart does not render without %s', async ([name, values]) => {
  await expect(renderChart(values)).rejects.toThrow(`${name} is required`);
});

test('the chart holds the shipped rules and dashboards unchanged', async () => {
  const objects = await renderChart();
  const rules = parse(readFileSync(join(ROOT, 'dashboards/prometheus/rules.yml'), 'utf8'));
  expect(findObject(objects, 'PrometheusRule').spec).toEqual(rules);

  const directory = join(ROOT, 'dashboards/grafana/dashboards');
  const files = readdirSync(directory).filter((file) => file.endsWith('.json'));
  const configMaps = objects.filter(({ metadata }) => metadata.labels.grafana_dashboard);
  expect(configMaps.map(({ data }) => data)).toEqual(
    files.map((file) => ({ [`loopledger-${file}`]: readFileSync(join(directory, file), 'utf8') })),
  );
});

test('the dashboards link to publicUrl', async () => {
  const objects = await renderChart(CUSTOM_VALUES);
  const { data } = objects.find(({ metadata }) => metadata.name.endsWith('dashboard-overview'));
  expect(data['loopledger-overview.json']).toContain(CUSTOM_VALUES.publicUrl);
});

test('no Service balances spans over several replicas', async () => {
  const listServices = async (replicas) =>
    (await renderChart({ replicas })).filter(({ kind }) => kind === 'Service').map(({ spec }) => spec.clusterIP);
  expect(await listServices(1)).toEqual(['None', undefined]);
  expect(await listServices(2)).toEqual(['None']);
});

test.for([
  ['default', {}],
  ['custom', CUSTOM_VALUES],
])('with %s values the analyzer takes its arguments, and answers its probes and scrape', async ([, values]) => {
  const objects = await renderChart(values);
  const [container] = findObject(objects, 'StatefulSet').spec.template.spec.containers;
  const configFile = join(await createTempDirectory(), 'config.yaml');
  writeFileSync(configFile, objects.find(({ data }) => data?.['config.yaml']).data['config.yaml']);
  const requiredSecrets = container.env.filter(({ valueFrom }) => valueFrom?.secretKeyRef?.optional === false);
  const analyzer = await startAnalyzer({
    args: container.args
      .filter((arg) => !/^(serve$|--(host|port|grpc-port|data)=)/.test(arg))
      .map((arg) => arg.replace('$(POD_NAME)', 'loopledger-0').replace('/etc/loopledger/config.yaml', configFile)),
    env: Object.fromEntries(requiredSecrets.map(({ name, valueFrom }) => [name, valueFrom.secretKeyRef.key])),
  });
  onTestFinished(() => analyzer.stop());

  for (const { httpGet } of [container.startupProbe, container.livenessProbe, container.readinessProbe]) {
    expect((await fetch(analyzer.url + httpGet.path)).status).toBe(200);
  }
  const [{ path, authorization }] = findObject(objects, 'PodMonitor').spec.podMetricsEndpoints;
  const headers = { authorization: `Bearer ${authorization.credentials.key}` };
  expect(await (await fetch(analyzer.url + path, { headers })).text()).toContain('loopledger_open_runs 0');
});
