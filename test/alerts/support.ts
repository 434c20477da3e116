import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { serveOnLoopback } from '../../examples/support/loopback.ts';
import { parseReceivers } from '../../packages/analyzer/src/alerts/receivers.ts';
import { AlertService, type AlertServiceOptions } from '../../packages/analyzer/src/alerts/service.ts';
import { HOUR, MINUTE } from '../../packages/analyzer/src/common/time.ts';
import type { RunRecord } from '../../packages/analyzer/src/model/run-record.ts';
import { RunStore } from '../../packages/analyzer/src/store/store.ts';
import { ManualClock } from '../../packages/analyzer/test-support/manual-clock.ts';
import { buildSampleRun, buildSampleStall } from '../../packages/analyzer/test-support/sample-run.ts';

export const START_AT = Date.UTC(2027, 0, 11, 9, 0);
export const PUBLIC_URL = 'https://loopledger.test/base';

export interface Traffic extends Partial<RunRecord> {
  runsPerHour?: number;
  /** The share of runs that stall on `read` until their cap. They are evenly spaced. */
  stopRate?: number;
}

export function buildTraffic(from: number, to: number, traffic: Traffic = {}): RunRecord[] {
  const { runsPerHour = 600, stopRate = 0, ...fields } = traffic;
  return Array.from({ length: Math.round(((to - from) * runsPerHour) / HOUR) }, (_, index) => {
    const isStop = Math.floor((index + 1) * stopRate) > Math.floor(index * stopRate);
    return (isStop ? buildSampleStall : buildSampleRun)({ ended_at: from + (index * HOUR) / runsPerHour, ...fields });
  });
}

/** An `AlertService` on its own store, with a manual clock. */
export class AlertHarness {
  readonly clock: ManualClock;
  readonly errors: string[] = [];
  readonly directory = mkdtempSync(join(tmpdir(), 'loopledger-alerts-'));
  store: RunStore;
  service: AlertService;
  #isOpen = false;

  constructor(urls: string[] = [], options: Partial<AlertServiceOptions> = {}, startAt = START_AT) {
    this.clock = new ManualClock(startAt);
    this.#open(urls, options);
    onTestFinished(async () => {
      await this.close();
      rmSync(this.directory, { recursive: true });
    });
  }

  get now(): number {
    return this.clock.getEpochMs();
  }

  get firingNames(): string[] {
    return this.store.alerts.listFiring().map(({ name }) => name);
  }

  saveRuns(runs: RunRecord[]): void {
    this.store.transaction(() => runs.map((run) => this.store.saveRun(run, this.now)));
  }

  /** Moves the clock forward, and polls the service. */
  async advance(durationMs: number): Promise<void> {
    this.clock.advance(durationMs);
    await this.service.poll();
  }

  /** Stores `traffic` as it happens, and polls each minute. */
  async simulate(minuteCount: number, traffic: Traffic): Promise<void> {
    const runs = buildTraffic(this.now, this.now + minuteCount * MINUTE, traffic);
    for (let minute = 0; minute < minuteCount; minute++) {
      this.saveRuns(runs.filter(({ ended_at }) => ended_at >= this.now && ended_at < this.now + MINUTE));
      await this.advance(MINUTE);
    }
  }

  /** Stores an hour at a rate of 2% and then 20 minutes at 50%, up to now. The next poll fires. */
  saveRise(fields: Traffic = {}): void {
    const onsetAt = this.now - 20 * MINUTE;
    this.saveRuns(buildTraffic(onsetAt - HOUR, onsetAt, { ...fields, stopRate: 0.02 }));
    this.saveRuns(buildTraffic(onsetAt, this.now, { ...fields, stopRate: 0.5 }));
  }

  async restart(urls: string[] = [], options: Partial<AlertServiceOptions> = {}): Promise<void> {
    await this.close();
    this.#open(urls, options);
  }

  #open(urls: string[], options: Partial<AlertServiceOptions>): void {
    this.#isOpen = true;
    this.store = RunStore.open(this.directory);
    this.service = new AlertService(this.store, {
      receivers: parseReceivers(urls),
      publicUrl: PUBLIC_URL,
      clock: this.clock,
      maxClassCount: 1000,
      reportError: (message) => this.errors.push(message),
      ...options,
    });
  }

  async close(): Promise<void> {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    await this.service.close();
    this.store.close();
  }
}

/** An HTTP server that records each request, and responds with the next of `responses`, or with 200. */
export async function startReceiver() {
  const requests = [];
  const responses: [status: number, headers?: Record<string, string>][] = [];
  const server = await serveOnLoopback(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: JSON.parse(await text(request)) });
    response.writeHead(...(responses.shift() ?? [200])).end();
  });
  onTestFinished(server.close);
  return { ...server, requests, responses };
}
