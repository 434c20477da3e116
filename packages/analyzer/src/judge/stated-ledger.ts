import type { Stall } from '@loopledger/ledger';
import { IdMap } from '../common/id-map.ts';
import type { ReportedVerdict, SpanFact } from '../model/fact.ts';
import type { TurnRecord } from '../model/run-record.ts';
import { StallTracker } from './stated-stalls.ts';
import { type CallUsage, UsageTotals } from './usage-totals.ts';

interface Entry {
  record: TurnRecord;
  verdict?: ReportedVerdict;
  callIds?: IdMap<true>;
  usage?: CallUsage;
}

/** Nested spans of one call each give its usage, so the largest counts. */
function mergeUsage(known: CallUsage, added: CallUsage): CallUsage {
  const [larger, smaller] = (added.tokens ?? 0) > (known.tokens ?? 0) ? [added, known] : [known, added];
  return {
    tokens: larger.tokens,
    costUsd: larger.costUsd ?? (larger.tokens === smaller.tokens ? smaller.costUsd : undefined),
    model: larger.model ?? smaller.model,
  };
}

/** The ledger of a run whose spans carry the verdicts that were reached in the agent. */
export class StatedLedger {
  readonly usage = new UsageTotals();
  toolCallCount = 0;
  iterations = 0;
  judged = false;
  /** The verdict on the highest iteration that has one. */
  latest: ReportedVerdict | undefined;
  readonly #entries = new Map<number, Entry>();
  readonly #judgedTurns: TurnRecord[] = [];
  #isSorted = true;
  #latestIteration = 0;
  #namesStall = false;
  #stalls = new StallTracker();
  #readCount = 0;

  get stalled(): boolean {
    return this.#updateStalls().inForce;
  }

  get firstStall(): Stall | undefined {
    return this.#updateStalls().first;
  }

  /** The turns whose verdict has arrived. */
  get turns(): TurnRecord[] {
    if (!this.#isSorted) this.#judgedTurns.sort((a, b) => a.iteration - b.iteration);
    this.#isSorted = true;
    return this.#judgedTurns;
  }

  /** Also the turns whose verdict never came. */
  get allTurns(): TurnRecord[] {
    if (this.#entries.size === this.#judgedTurns.length) return this.turns;
    return [...this.#entries.values()].map(({ record }) => record).sort((a, b) => a.iteration - b.iteration);
  }

  /** Reads the spans that were added to the list since the last time. */
  advance(iterationSpans: readonly SpanFact[]): void {
    for (let fact = iterationSpans[this.#readCount]; fact; fact = iterationSpans[++this.#readCount]) this.#add(fact);
  }

  #updateStalls(): StallTracker {
    if (!this.#namesStall) return this.#stalls;
    for (const { iteration } of this.turns.slice(this.#stalls.turnCount)) {
      this.#stalls.onVerdict(iteration, this.#entries.get(iteration)?.verdict as ReportedVerdict);
    }
    return this.#stalls;
  }

  #getEntry(iteration: number): Entry {
    let entry = this.#entries.get(iteration);
    if (entry) return entry;
    entry = {
      record: {
        iteration,
        delta_kind: 'unknown',
        allowed_next: true,
        repeats_iteration: null,
        explanation: null,
        node: null,
        tokens: 0,
        calls: [],
        cost_usd: undefined,
      },
      verdict: undefined,
      callIds: undefined,
      usage: undefined,
    };
    this.#entries.set(iteration, entry);
    this.iterations = Math.max(this.iterations, iteration);
    return entry;
  }

  #add(fact: SpanFact): void {
    const { loop, call, node } = fact;
    if (!loop?.iteration) return;
    const entry = this.#getEntry(loop.iteration);
    const { record } = entry;
    if (fact.tokens !== undefined || fact.model !== undefined) this.#addUsage(entry, fact);
    if (call && !(call.id && entry.callIds?.has(call.id))) {
      entry.callIds ??= new IdMap();
      if (call.id) entry.callIds.set(call.id, true);
      record.calls.push({
        tool: call.tool,
        failed: call.failed,
        result_bytes: loop.resultBytes ?? call.result?.bytes ?? null,
      });
      this.toolCallCount++;
    }
    if (loop.verdict && !entry.verdict) {
      record.node = node ?? null;
      this.#addVerdict(entry, loop.verdict);
    }
  }

  #addUsage(entry: Entry, { tokens = 0, costUsd, model }: CallUsage): void {
    if (entry.usage) this.usage.add(entry.usage, -1);
    const usage = { tokens, costUsd, model };
    entry.usage = entry.usage ? mergeUsage(entry.usage, usage) : usage;
    this.usage.add(entry.usage);
    entry.record.tokens = entry.usage.tokens ?? 0;
    entry.record.cost_usd = entry.usage.costUsd;
  }

  #addVerdict(entry: Entry, verdict: ReportedVerdict): void {
    const { record } = entry;
    entry.verdict = verdict;
    record.delta_kind = verdict.deltaKind;
    record.allowed_next = verdict.allowedNext;
    record.repeats_iteration = verdict.repeatsIteration ?? null;
    record.explanation = verdict.explanation ?? null;
    this.#judgedTurns.push(record);
    this.judged ||= verdict.deltaKind !== 'unknown';
    if (record.iteration < this.#latestIteration) {
      this.#isSorted = false;
      this.#stalls = new StallTracker();
    } else {
      this.#latestIteration = record.iteration;
      this.latest = verdict;
    }
    this.#namesStall ||= verdict.stall !== undefined;
  }
}
