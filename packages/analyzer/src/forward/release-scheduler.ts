import type { Clock } from '../common/clock.ts';
import type { OpenTraces } from '../ingest/open-traces.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import type { Outbox, QueueEntryMetadata } from './outbox.ts';

export interface HoldOptions {
  /** Hold a GenAI span until its turn is judged, or every span until its trace's runs have ended. */
  hold: 'turn' | 'run';
  maxHoldMs: number;
  /** With `hold: 'run'`, how long a trace without GenAI spans waits for its first. */
  waitForRunMs: number;
  maxQueueBytes: number;
}

export interface ForwarderDependencies {
  outbox: Outbox;
  traces: OpenTraces;
  selfMetrics: SelfMetrics;
  clock: Clock;
}

/** Held entries of one trace, whose judged spans are to be released. With `isForced`, all their spans are. */
export interface ReleaseTask {
  traceId: string;
  entries: QueueEntryMetadata[];
  isForced: boolean;
}

/** Exporters send batches concurrently, so a turn's predecessors may arrive this much after it. */
const REORDER_WINDOW_MS = 500;
/** Annotation takes time in proportion to the trace, so a trace waits this many times as long before its next task. */
const THROTTLE_FACTOR = 50;

const getOldestQueuedAt = (entries: QueueEntryMetadata[]): number =>
  entries.reduce((oldest, { queuedAt }) => Math.min(oldest, queuedAt), Infinity);

/** Decides when held spans are released. Times are epoch milliseconds. */
export class ReleaseScheduler {
  readonly #dependencies: ForwarderDependencies;
  readonly #options: HoldOptions;
  /** Ids of held traces. */
  readonly #changed = new Set<string>();
  readonly #settled = new Set<string>();
  readonly #throttledUntil = new Map<string, number>();
  /** Entries queued after this have had no chance to be released, so they do not count against the size limit. */
  #consideredUntil = 0;

  constructor(dependencies: ForwarderDependencies, options: HoldOptions) {
    const { outbox, traces } = dependencies;
    this.#dependencies = dependencies;
    this.#options = options;
    for (const traceId of outbox.held.keys()) {
      this.#changed.add(traceId);
      // Resolves a trace that was joined to an open one.
      if (traces.find(traceId) && !traces.get(traceId)) this.#settled.add(traceId);
    }
  }

  onTraceChanged(traceId: string, isSettled: boolean): void {
    if (this.#dependencies.outbox.held.has(traceId)) (isSettled ? this.#settled : this.#changed).add(traceId);
  }

  onAnnotated(traceId: string, durationMs: number): void {
    const start = Math.max(this.#dependencies.clock.getEpochMs(), this.#throttledUntil.get(traceId) ?? 0);
    this.#throttledUntil.set(traceId, start + durationMs * THROTTLE_FACTOR);
  }

  /** Call again only when these tasks are done. */
  takeDueTasks(): ReleaseTask[] {
    const { outbox, selfMetrics, clock } = this.#dependencies;
    const now = clock.getEpochMs();
    for (const traceIds of [this.#changed, this.#settled, this.#throttledUntil]) {
      for (const traceId of traceIds.keys()) if (!outbox.held.has(traceId)) traceIds.delete(traceId);
    }
    const tasks: ReleaseTask[] = [];
    const waiting: [string, QueueEntryMetadata[]][] = [];
    let excessBytes = -this.#options.maxQueueBytes / 2;
    for (const [traceId, entries] of outbox.held) {
      if (this.#isOver(traceId, entries, now)) tasks.push({ traceId, entries: [...entries], isForced: true });
      else {
        waiting.push([traceId, entries]);
        excessBytes += this.#sumConsideredBytes(entries);
      }
    }
    for (const [traceId, entries] of waiting) {
      if (excessBytes > 0 || now - getOldestQueuedAt(entries) >= this.#options.maxHoldMs) {
        selfMetrics.countLimit('forward_hold');
        excessBytes -= this.#sumConsideredBytes(entries);
        tasks.push({ traceId, entries: [...entries], isForced: true });
      } else if (this.#mayHaveJudgedTurns(traceId, now)) {
        const mayReleaseRunSpans = this.#dependencies.traces.get(traceId)?.mayHaveFinishedRun ?? true;
        const candidates = mayReleaseRunSpans ? entries : entries.filter((entry) => !entry.hasOnlyRunSpans);
        const due = candidates.filter(({ queuedAt }) => now - queuedAt >= REORDER_WINDOW_MS);
        if (due.length === candidates.length) this.#changed.delete(traceId);
        if (due.length > 0) tasks.push({ traceId, entries: due, isForced: false });
      }
    }
    this.#consideredUntil = now - REORDER_WINDOW_MS;
    return tasks;
  }

  #isOver(traceId: string, entries: QueueEntryMetadata[], now: number): boolean {
    if (this.#dependencies.traces.get(traceId)) return false;
    return this.#settled.has(traceId) || now - getOldestQueuedAt(entries) >= this.#options.waitForRunMs;
  }

  #sumConsideredBytes(entries: QueueEntryMetadata[]): number {
    return entries.reduce(
      (sum, { queuedAt, sizeBytes }) => (queuedAt <= this.#consideredUntil ? sum + sizeBytes : sum),
      0,
    );
  }

  #mayHaveJudgedTurns(traceId: string, now: number): boolean {
    return (
      this.#options.hold === 'turn' && this.#changed.has(traceId) && now >= (this.#throttledUntil.get(traceId) ?? 0)
    );
  }
}
