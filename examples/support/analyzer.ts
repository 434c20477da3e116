import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunSummary } from '../../packages/analyzer/src/model/run-record.ts';
import { ANALYZER_CLI, createIsolatedEnvironment } from './child.ts';

export interface AnalyzerOptions {
  /** More flags for `serve`. They override the defaults: free ports, and a grace of 200 ms. */
  args?: string[];
  env?: Record<string, string>;
  /** A data directory that outlives this process. Without one, `stop` deletes a temporary directory. */
  data?: string;
}

export interface Sample {
  name: string;
  labels: Record<string, string>;
  value: number;
}

export type Analyzer = Awaited<ReturnType<typeof startAnalyzer>>;

const TIMEOUT_MS = 120_000;

export function parseMetrics(text: string): Sample[] {
  return [...text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm)].map(([, name = '', labels = '', value]) => {
    const pairs = [...labels.matchAll(/(\w+)="((?:[^"\\]|\\.)*)"/g)].map(([, label, quoted = '']) => [
      label,
      quoted.replace(/\\(.)/g, (_, character) => (character === 'n' ? '\n' : character)),
    ]);
    return { name, labels: Object.fromEntries(pairs), value: Number(value) };
  });
}

/** The sum of a metric's series that have these labels. */
export function sumSamples(samples: Sample[], name: string, labels: Record<string, string> = {}): number {
  return samples
    .filter((sample) => sample.name === name)
    .filter((sample) => Object.entries(labels).every(([label, value]) => sample.labels[label] === value))
    .reduce((sum, sample) => sum + sample.value, 0);
}

/** Reads until `isReady` accepts the value. The error after the deadline shows the last one. */
export async function waitFor<T>(read: () => T | Promise<T>, isReady: (value: T) => unknown = Boolean): Promise<T> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (let delayMs = 20; ; delayMs = Math.min(delayMs * 1.5, 500)) {
    const value = await read();
    if (isReady(value)) return value;
    if (Date.now() > deadline) throw new Error(`still not ready: ${JSON.stringify(value)?.slice(0, 2000)}`);
    await sleep(delayMs);
  }
}

/** Reads the API and the metrics of the server at `url`. */
export function createAnalyzerClient(url: string, token?: string) {
  async function read(path: string): Promise<Response> {
    const response = await fetch(url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} });
    if (!response.ok) throw new Error(`${path} responded with ${response.status}: ${await response.text()}`);
    return response;
  }

  async function runs(): Promise<RunSummary[]> {
    const all: RunSummary[] = [];
    for (let query = ''; ;) {
      const page = await (await read(`/api/runs?limit=1000${query}`)).json();
      all.push(...page.runs);
      if (!page.next_cursor) return all;
      query = `&cursor=${encodeURIComponent(page.next_cursor)}`;
    }
  }

  const metrics = async (): Promise<Sample[]> => parseMetrics(await (await read('/metrics')).text());

  return {
    /** Every run, newest first. */
    runs,
    /** Waits until at least `count` runs have finished and none is open. */
    finishedRuns: (count: number): Promise<RunSummary[]> =>
      waitFor(runs, (found) => found.length >= count && found.every((run) => run.stop_reason !== 'continue')),
    metrics,
    metric: async (name: string, labels?: Record<string, string>): Promise<number> =>
      sumSamples(await metrics(), name, labels),
  };
}

/** Starts a real `loopledger serve`. Rejects with what it printed if it exits instead. */
export async function startAnalyzer(options: AnalyzerOptions = {}) {
  const data = options.data ?? (await mkdtemp(join(tmpdir(), 'loopledger-data-')));
  const flags = ['--port', '0', '--grpc-port', '0', '--grace', '200ms', '--data', data, ...(options.args ?? [])];
  const child = spawn(process.execPath, [ANALYZER_CLI, 'serve', ...flags], {
    env: { ...createIsolatedEnvironment(tmpdir()), ...options.env },
  });
  const killWithParent = () => child.kill('SIGKILL');
  process.once('exit', killWithParent);
  const exited = once(child, 'close').then(async ([code]) => {
    process.off('exit', killWithParent);
    if (!options.data) await rm(data, { recursive: true, force: true });
    return code as number | null;
  });

  let output = '';
  const [url = '', grpcUrl = ''] = await new Promise<string[]>((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      output += chunk;
    });
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const addresses = /^OTLP\/HTTP.* (\S+)\nOTLP\/gRPC +(\S+)\n/m.exec(output);
      if (addresses) resolve(addresses.slice(1).map((address) => address.replace('0.0.0.0', '127.0.0.1')));
    });
    exited.then((code) => reject(new Error(`serve exited with ${code}: ${output}`)), reject);
  });

  return {
    url,
    grpcUrl,
    data,
    pid: child.pid as number,
    /** Points an app's exporter here. */
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: url },
    output: (): string => output,
    ...createAnalyzerClient(url, options.env?.LOOPLEDGER_READ_TOKEN),
    /** Resolves to the exit code. */
    stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
      child.kill(signal);
      return exited;
    },
  };
}
