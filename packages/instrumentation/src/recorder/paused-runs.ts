import type { Controller } from '../core/controller.ts';
import type { RunIdentity } from '../tracing/attributes.ts';
import type { LedgerSnapshot } from './run-ledger.ts';

export interface PausedRun {
  identity: RunIdentity;
  snapshot: LedgerSnapshot;
  controller: Pick<Controller, 'handover'>;
}

/** Beyond either limit the oldest run is evicted, and would start afresh. */
const MAX_PAUSED_RUNS = 1000;
const MAX_SNAPSHOT_CHARS = 16_000_000;

/** Runs that wait for a person, by a key that the framework gives again when they go on. */
export class PausedRuns {
  readonly #runs = new Map<string, Omit<PausedRun, 'snapshot'> & { snapshotJson: string }>();
  #snapshotChars = 0;

  add(key: string, { identity, snapshot, controller }: PausedRun): void {
    this.#delete(key);
    const snapshotJson = JSON.stringify(snapshot);
    // The controller itself holds the run's tool results and spans.
    this.#runs.set(key, { identity, snapshotJson, controller: { handover: controller.handover } });
    this.#snapshotChars += snapshotJson.length;
    for (const oldest of this.#runs.keys()) {
      if (this.#runs.size <= MAX_PAUSED_RUNS && this.#snapshotChars <= MAX_SNAPSHOT_CHARS) break;
      this.#delete(oldest);
    }
  }

  take(key: string): PausedRun | undefined {
    const run = this.#runs.get(key);
    this.#delete(key);
    return run && { identity: run.identity, controller: run.controller, snapshot: JSON.parse(run.snapshotJson) };
  }

  #delete(key: string): void {
    this.#snapshotChars -= this.#runs.get(key)?.snapshotJson.length ?? 0;
    this.#runs.delete(key);
  }
}
