import type { Action, StopReason } from '../common/vocabulary.ts';
import type { Verdict } from './types.ts';

/** The record of one iteration. */
export interface LedgerEntry extends Verdict {
  action: Action;
  inputDigest: string;
  stopReason: StopReason;
  objective?: string;
  remaining?: string;
}

const MAX_ENTRIES = 1000;

/** Append-only. A run may be endless, so only the latest entries stay in memory; the spans hold them all. */
export class Ledger {
  #entries: Readonly<LedgerEntry>[];

  constructor(entries: readonly LedgerEntry[] = []) {
    this.#entries = [...entries];
  }

  get entries(): readonly Readonly<LedgerEntry>[] {
    return this.#entries.slice(-MAX_ENTRIES);
  }

  get last(): Readonly<LedgerEntry> | undefined {
    return this.#entries.at(-1);
  }

  append(entry: LedgerEntry): void {
    if (this.#entries.length >= 2 * MAX_ENTRIES) this.#entries = this.#entries.slice(-MAX_ENTRIES);
    this.#entries.push(Object.freeze(entry));
  }
}
