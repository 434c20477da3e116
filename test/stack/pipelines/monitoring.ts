import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { serveOnLoopback } from '../../../examples/support/loopback.ts';
import { formatSelector, type Labels, RULES } from '../alerts/promtool.ts';
import { installDebianProgram } from '../tools/install.ts';
import { installPromtool, type Prometheus, startPrometheus } from '../tools/prometheus.ts';
import { findFreePort, LOOPBACK, startService } from '../tools/service.ts';
import { CONFIGS, type Stack, TOKENS } from './stack.ts';

export interface Notification {
  readonly status: string;
  readonly labels: Labels;
  readonly annotations: Labels;
}

const readShippedConfig = async (name: string) => parse(await readFile(join(CONFIGS, 'compose', name), 'utf8'));

/** Alertmanager on the shipped config, with a webhook added to its receiver and `route` merged into its route. */
export async function startAlertmanager(
  stack: Stack,
  route: object = {},
): Promise<{ address: string; notifications: Notification[] }> {
  const notifications: Notification[] = [];
  const webhook = await serveOnLoopback(async (request, response) => {
    notifications.push(...((await json(request)) as { alerts: Notification[] }).alerts);
    response.end();
  });
  stack.register({ stop: webhook.close });

  const [config, cwd, port] = [
    await readShippedConfig('alertmanager.yml'),
    await stack.createDirectory(),
    await findFreePort(),
  ];
  Object.assign(config.route, route);
  config.receivers[0].webhook_configs = [{ url: webhook.url }];
  await writeFile(join(cwd, 'alertmanager.yml'), JSON.stringify(config));
  const address = `${LOOPBACK}:${port}`;
  const args = [
    '--config.file=alertmanager.yml',
    '--storage.path=data',
    `--web.listen-address=${address}`,
    '--cluster.listen-address=',
  ];
  stack.register(
    await startService(await installDebianProgram('prometheus-alertmanager'), args, { ports: [port], cwd }),
  );
  return { address, notifications };
}

/** A data directory in which a task class had a 5% budget-stop rate for three hours, until half an hour ago. */
export async function writeHealthyHistory(stack: Stack, labels: Labels): Promise<string> {
  const start = Math.floor(Date.now() / 1000) - 210 * 60;
  const lines = Object.entries({ success: 19, 'budget-exhausted': 1 }).flatMap(([stop_reason, perMinute]) =>
    Array.from(
      { length: 180 },
      (_, minute) =>
        `loop_runs_total${formatSelector({ ...labels, stop_reason })} ${minute * perMinute} ${start + minute * 60}`,
    ),
  );
  const cwd = await stack.createDirectory();
  await writeFile(join(cwd, 'past.txt'), `${lines.join('\n')}\n# EOF\n`);
  await promisify(execFile)(
    await installPromtool(2),
    ['tsdb', 'create-blocks-from', 'openmetrics', 'past.txt', 'data'],
    { cwd },
  );
  return join(cwd, 'data');
}

/** Prometheus on the shipped config and rules, with this stack's addresses and a quicker scrape. */
export async function startScraping(
  stack: Stack,
  analyzer: string,
  alertmanager: string,
  data: string,
): Promise<Prometheus> {
  const config = await readShippedConfig('prometheus.yml');
  const credentials_file = join(await stack.createDirectory(), 'read-token');
  await writeFile(credentials_file, TOKENS.LOOPLEDGER_READ_TOKEN);
  config.global.scrape_interval = '2s';
  config.rule_files = [RULES];
  config.alerting.alertmanagers[0].static_configs = [{ targets: [alertmanager] }];
  Object.assign(config.scrape_configs[0], {
    authorization: { credentials_file },
    static_configs: [{ targets: [analyzer] }],
  });
  return stack.register(await startPrometheus(config, data));
}
