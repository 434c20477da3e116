import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildWithGo, installDebianProgram } from './install.ts';
import { findFreePort, LOOPBACK, type Service, startService } from './service.ts';

/** Debian's build, and a current release built from its Go module. */
export const PROMETHEUS_MAJORS = [2, 3] as const;
export type PrometheusMajor = (typeof PROMETHEUS_MAJORS)[number];

const PROMETHEUS_3 = 'github.com/prometheus/prometheus@v0.317.0';

export async function installPromtool(major: PrometheusMajor): Promise<string> {
  if (major === 2) return installDebianProgram('promtool', 'prometheus');
  const script = `rm -f go.mod && go mod init local && go get "$INPUT"
go build -mod=mod -trimpath -tags remove_all_sd github.com/prometheus/prometheus/cmd/promtool`;
  return join(await buildWithGo('promtool', script, PROMETHEUS_3), 'promtool');
}

export interface Sample {
  readonly labels: Record<string, string>;
  readonly value: number;
}

export interface Prometheus extends Service {
  readonly url: string;
  /** The `data` of an answer from `/api/v1/<path>`. */
  callApi<Data>(path: string, parameters?: Record<string, string>): Promise<Data>;
  query(expression: string): Promise<Sample[]>;
}

/** Starts Debian's Prometheus. `config` is the content of its prometheus.yml; `data` a directory with earlier blocks. */
export async function startPrometheus(config: object, data?: string): Promise<Prometheus> {
  const directory = await mkdtemp(join(tmpdir(), 'prometheus-'));
  await writeFile(join(directory, 'prometheus.yml'), JSON.stringify(config));
  const port = await findFreePort();
  const url = `http://${LOOPBACK}:${port}`;
  const service = await startService(
    await installDebianProgram('prometheus'),
    [
      '--config.file=prometheus.yml',
      `--storage.tsdb.path=${data ?? 'data'}`,
      `--web.listen-address=${LOOPBACK}:${port}`,
    ],
    { ports: [port], cwd: directory, readyUrl: `${url}/-/ready` },
  );

  async function callApi<Data>(path: string, parameters = {}): Promise<Data> {
    const response = await fetch(`${url}/api/v1/${path}?${new URLSearchParams(parameters)}`);
    const body = await response.json();
    if (!response.ok) throw new Error(`${body.error} in ${JSON.stringify(parameters)}`);
    return body.data;
  }

  return {
    ...service,
    url,
    callApi,
    async query(query) {
      type Vector = { result: { metric: Record<string, string>; value: [number, string] }[] };
      const { result } = await callApi<Vector>('query', { query });
      return result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
    },
    async stop() {
      await service.stop();
      await rm(directory, { recursive: true, force: true });
    },
  };
}
