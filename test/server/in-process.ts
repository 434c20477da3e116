import { cpSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { type AnalyzerOptions, createAnalyzerClient } from '../../examples/support/analyzer.ts';
import { createServeCommand, toServerOptions } from '../../packages/analyzer/src/cli/serve.ts';
import { startServer } from '../../packages/analyzer/src/server/serve.ts';
import { ManualClock } from '../../packages/analyzer/test-support/manual-clock.ts';
import { sendRequest } from './client.ts';
import { createTempDirectory } from './fixtures.ts';

export const GRACE_MS = 10_000;
export const IDLE_MS = 30 * 60_000;

const STEP_MS = 200;
const MAX_STEP_COUNT = 5000;

export interface InProcessOptions extends AnalyzerOptions {
  clock?: ManualClock;
}

/** Starts the server in this process, with its default timeouts and a manual clock. It lasts for the current test. */
export async function startInProcessAnalyzer(options: InProcessOptions = {}) {
  const { args = [], env = {}, data = await createTempDirectory(), clock = new ManualClock() } = options;
  const command = createServeCommand().exitOverride();
  command.parseOptions(['--port', '0', '--grpc-port', '0', '--data', data, ...args]);
  const logLines: string[] = [];
  const serverOptions = await toServerOptions(command.opts(), env);
  const server = await startServer(serverOptions, clock, (line) => logLines.push(line));
  const client = createAnalyzerClient(server.url, env.LOOPLEDGER_READ_TOKEN);

  async function stop(): Promise<void> {
    // Shutdown has timeouts of its own.
    const timer = setInterval(() => clock.advance(STEP_MS));
    await server.close().finally(() => clearInterval(timer));
  }
  onTestFinished(stop);

  return {
    ...server,
    ...client,
    data,
    clock,
    stop,
    output: (): string => logLines.join('\n'),
    /** Advances the clock by the grace period, and returns the runs, which must be `count` and all finished. */
    async finishedRuns(count: number) {
      await client.runs();
      clock.advance(serverOptions.grace);
      const runs = await client.runs();
      if (runs.length === count && runs.every((run) => run.stop_reason !== 'continue')) return runs;
      throw new Error(`expected ${count} finished runs, got ${JSON.stringify(runs).slice(0, 2000)}`);
    },
    /** Advances the clock in small steps, with a round trip to the server for each, until `isDone`. */
    async advanceUntil(isDone: () => unknown): Promise<void> {
      for (let stepCount = 0; !(await isDone()); stepCount++) {
        if (stepCount === MAX_STEP_COUNT) throw new Error(`still false after ${stepCount * STEP_MS} ms: ${isDone}`);
        clock.advance(STEP_MS);
        await sendRequest(`${server.url}/healthz`);
      }
    },
    /** Stops the server, and returns a copy of its data directory from before that, as `kill -9` would leave it. */
    async crash(): Promise<string> {
      const copy = await createTempDirectory();
      cpSync(data, copy, { recursive: true });
      await stop();
      return copy;
    },
  };
}
