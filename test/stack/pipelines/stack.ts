import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Analyzer, type AnalyzerOptions, startAnalyzer } from '../../../examples/support/analyzer.ts';
import { type SpanFields, serializeSpans } from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { startOtlpCapture } from '../../support/otlp-capture.ts';
import { startCollector } from '../tools/collector.ts';
import { findFreePort, LOOPBACK, type Service } from '../tools/service.ts';

export const CONFIGS = join(import.meta.dirname, '../../../collector-config');
export const TOKENS = { LOOPLEDGER_SEND_TOKEN: 'send-secret', LOOPLEDGER_READ_TOKEN: 'read-secret' };

export const getHost = (url: string): string => new URL(url).host;

/** Starts the parts of a pipeline from the shipped configs, all on free loopback ports, and stops them together. */
export class Stack {
  readonly #cleanups: (() => Promise<unknown>)[] = [];

  register<Part extends { stop(signal: 'SIGKILL'): Promise<unknown> }>(part: Part): Part {
    this.#cleanups.push(() => part.stop('SIGKILL'));
    return part;
  }

  async stop(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0).reverse()) await cleanup();
  }

  async createDirectory(): Promise<string> {
    const directory = await mkdtemp(join(tmpdir(), 'loopledger-stack-'));
    return this.register({ directory, stop: () => rm(directory, { recursive: true }) }).directory;
  }

  /** A trace backend. It reads only JSON, so a Collector that exports to it needs its `config` too. */
  async startBackend() {
    const capture = await startOtlpCapture();
    const config = { exporters: { 'otlp_http/backend': { encoding: 'json' } } };
    return this.register({ spans: capture.spans, env: { BACKEND_URL: capture.url }, config, stop: capture.close });
  }

  /** An analyzer that needs tokens. `restart` brings it back on the same ports and data. */
  async startAnalyzer({ args = [] }: AnalyzerOptions = {}): Promise<Analyzer & { restart(): Promise<Analyzer> }> {
    const ports = ['--port', `${await findFreePort()}`, '--grpc-port', `${await findFreePort()}`];
    const options = { env: TOKENS, data: await this.createDirectory(), args: [...ports, ...args] };
    const restart = async () => this.register(await startAnalyzer(options));
    return { ...(await restart()), restart };
  }

  /** A Collector that agents send to. Configs that are strings name files in collector-config/. */
  async startCollector(configs: (string | object)[], env: Record<string, string>) {
    const ports = [await findFreePort(), await findFreePort(), await findFreePort()];
    const [grpc, http, health] = ports.map((port) => `${LOOPBACK}:${port}`);
    const service: Service = await startCollector(
      configs.map((config) => (typeof config === 'string' ? join(CONFIGS, config) : config)),
      {
        ports,
        cwd: await this.createDirectory(),
        env: {
          ...TOKENS,
          COLLECTOR_GRPC_ENDPOINT: grpc,
          COLLECTOR_HTTP_ENDPOINT: http,
          COLLECTOR_HEALTH_ENDPOINT: health,
          ...env,
        },
      },
    );
    const url = `http://${http}`;
    async function send(spans: SpanFields[]): Promise<void> {
      const headers = { 'content-type': 'application/x-protobuf', authorization: `Bearer ${env.COLLECTOR_TOKEN}` };
      const response = await fetch(`${url}/v1/traces`, { method: 'POST', headers, body: serializeSpans(spans) });
      if (!response.ok) throw new Error(`the Collector answered ${response.status}: ${await response.text()}`);
    }
    return this.register({ ...service, url, grpcUrl: `http://${grpc}`, healthUrl: `http://${health}`, send });
  }
}

/** The spans of several runs, cut at the same point of each: those before it, and those from it on. */
export function splitRuns(runs: SpanFields[][], at: number): [SpanFields[], SpanFields[]] {
  return [runs.flatMap((run) => run.slice(0, at)), runs.flatMap((run) => run.slice(at))];
}
