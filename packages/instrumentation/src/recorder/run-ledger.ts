import { randomUUID } from 'node:crypto';
import {
  type Config,
  computeInputDigest,
  Digester,
  Judge,
  type JudgeState,
  Ledger,
  type LedgerEntry,
  type StopReason,
  type TurnEvidence,
  type Verdict,
} from '@loopledger/ledger';
import type { ModelRequest } from '../core/run.ts';
import type { RunTotals } from '../tracing/attributes.ts';
import { Turn } from './turn.ts';

export interface LedgerSnapshot {
  key: string;
  judge: JudgeState;
  entries: readonly LedgerEntry[];
  iterations: number;
  toolCalls: number;
  nextInputDigest: string;
}

const INTERRUPTED_TURN: TurnEvidence = { calls: [], blind: true };

/** A run's judge, ledger and totals, and the key that its digests are made with. */
export class RunLedger {
  readonly digester: Digester;
  readonly #key: string;
  readonly #judge: Judge;
  readonly #ledger: Ledger;
  #iterations: number;
  #toolCalls: number;
  #nextInputDigest: string;

  constructor(config: Config, taskClass: string, saved?: LedgerSnapshot) {
    this.#key = saved?.key ?? randomUUID();
    this.digester = new Digester(this.#key, config);
    this.#judge = new Judge(config, taskClass, saved?.judge);
    this.#ledger = new Ledger(saved?.entries);
    this.#iterations = saved?.iterations ?? 0;
    this.#toolCalls = saved?.toolCalls ?? 0;
    this.#nextInputDigest = saved?.nextInputDigest ?? computeInputDigest(this.#key, undefined);
  }

  get entries(): readonly Readonly<LedgerEntry>[] {
    return this.#ledger.entries;
  }

  get totals(): RunTotals {
    const { judged, firstStall } = this.#judge;
    return { iterations: this.#iterations, toolCalls: this.#toolCalls, judged, firstStall, last: this.#ledger.last };
  }

  /** Keeps the numbering of a resumed run whose last iterations were never judged. */
  skipTo(iterations: number): void {
    for (; this.#iterations < iterations; this.#iterations++) this.#judge.observe(INTERRUPTED_TURN);
  }

  begin(request: ModelRequest): Turn {
    return new Turn(++this.#iterations, request, this.digester);
  }

  judge(turn: Turn): Verdict {
    this.#toolCalls += turn.evidence.calls.length;
    return this.#judge.observe(turn.evidence);
  }

  append(turn: Turn, verdict: Verdict, refused: boolean, stopReason: StopReason): LedgerEntry {
    const entry: LedgerEntry = {
      ...verdict,
      allowedNext: verdict.allowedNext && !refused,
      action: turn.action,
      inputDigest: this.#nextInputDigest,
      stopReason,
      objective: turn.objective,
      remaining: turn.remaining,
    };
    this.#ledger.append(entry);
    this.#nextInputDigest = computeInputDigest(this.#key, turn.evidence);
    return entry;
  }

  snapshot(): LedgerSnapshot {
    return {
      key: this.#key,
      judge: this.#judge.snapshot(),
      entries: this.#ledger.entries,
      iterations: this.#iterations,
      toolCalls: this.#toolCalls,
      nextInputDigest: this.#nextInputDigest,
    };
  }
}
