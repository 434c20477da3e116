import type { TurnUsage } from '@loopledger/ledger';
import type { Charge } from '@loopledger/ledger/budget';
import type { BudgetStore, Claim } from './store/store.ts';
import { stringifyValue } from './text.ts';

const FORMAT = 2;

/** All that a later attempt needs. It holds no prompt, argument or result: only what the app reported. */
export interface Checkpoint {
  /** The recorder's snapshot from between two iterations, as JSON: it is the bulk, and is saved several times. */
  run: string;
  iterations: number;
  spent: Charge;
  seconds: number;
  /** Absent from format 1. */
  turnUsages?: TurnUsage[];
  artifacts: unknown[];
  remaining: unknown;
}

/** One attempt's claim on a run's checkpoint. */
export class Checkpoints {
  readonly attempt: number;
  readonly saved: Checkpoint | undefined;
  readonly #store: BudgetStore;
  readonly #runId: string;

  constructor(store: BudgetStore, runId: string, { attempt, checkpoint }: Claim) {
    this.#store = store;
    this.#runId = runId;
    this.attempt = attempt;
    const saved = checkpoint === undefined ? undefined : (JSON.parse(checkpoint) as Checkpoint & { format: number });
    if (saved && saved.format > FORMAT) {
      throw new Error(
        `a newer loopledger checkpointed run ${runId} (format ${saved.format}; this one reads ${FORMAT})`,
      );
    }
    this.saved = saved;
  }

  async save(checkpoint: Checkpoint): Promise<void> {
    if (await this.#store.save(this.#runId, this.attempt, stringifyValue({ format: FORMAT, ...checkpoint }))) return;
    throw new Error(`a later attempt has taken over run ${this.#runId}`);
  }
}
