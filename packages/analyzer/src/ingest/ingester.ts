import type { LogReader } from '../dialects/read-logs.ts';
import type { SpanReader } from '../dialects/read-span.ts';
import type { RunCounters } from '../metrics/run-counters.ts';
import type { SelfMetrics } from '../metrics/self-metrics.ts';
import type { Limits } from '../model/limits.ts';
import { decodeLogsRequest, decodeTraceRequest } from '../otlp/decode-request.ts';
import { OtlpRequestError } from '../otlp/request-error.ts';
import type { Encoding, ExportResult } from '../otlp/responses.ts';
import { REJECTION_MESSAGES, type RejectionCause } from '../otlp/span.ts';
import type { Batch, FactWriter } from './fact-writer.ts';
import type { Forwarder } from './forwarder.ts';
import type { OpenTraces } from './open-traces.ts';
import type { Sweeper } from './sweeper.ts';

interface IngesterDependencies {
  traces: OpenTraces;
  factWriter: FactWriter;
  sweeper: Sweeper;
  counters: RunCounters;
  selfMetrics: SelfMetrics;
  readSpan: SpanReader;
  readLogs: LogReader;
  forwarder: Forwarder | undefined;
}

interface PendingWrite {
  batch: Batch;
  resolve(overLimitCount: number): void;
  reject(error: unknown): void;
}

/** Requests share a transaction until their bodies add up to this. */
const MAX_GROUP_BYTES = 2 * 2 ** 20;

/** Exporters mix new traces with open ones, and the open ones cannot finish unless those requests are accepted. */
const OPEN_RUN_HEADROOM = 1.25;

const createList = <Item>(): Item[] => [];

/** Takes a request from its bytes to the journal. A request is admitted whole, or changes nothing. */
export class Ingester {
  readonly #dependencies: IngesterDependencies;
  readonly #limits: Limits;
  #pendingWrites: PendingWrite[] = [];
  #pendingBytes = 0;
  #latestBodyBytes = 0;

  constructor(dependencies: IngesterDependencies, limits: Limits) {
    this.#dependencies = dependencies;
    this.#limits = limits;
  }

  /** Throws unless a body as large as the latest can be queued, which avoids reading bodies only to refuse them. */
  assertCapacity(sizeBytes = this.#latestBodyBytes): void {
    this.#latestBodyBytes = sizeBytes;
    try {
      this.#dependencies.forwarder?.assertCapacity(sizeBytes);
    } catch (error) {
      this.#dependencies.sweeper.onOutage();
      throw error;
    }
  }

  async submitSpans(body: Buffer, encoding: Encoding): Promise<ExportResult> {
    const { readSpan, selfMetrics, forwarder } = this.#dependencies;
    this.assertCapacity(body.length);
    const { spans, rejected } = decodeTraceRequest(body, encoding);
    const batch: Batch = new Map();
    let plainSpanCount = 0;
    for (const span of spans) {
      const fact = readSpan(span);
      if (fact.kind === 'link') plainSpanCount++;
      batch.getOrInsertComputed(span.traceId, createList).push(fact);
    }
    const overLimitCount = await this.#write(batch, body.length);
    this.#exposeNewClasses(batch);
    await forwarder?.acceptSpans({ body, encoding, rejectedCount: rejected.length }, spans);

    const result = this.#createResult(rejected, overLimitCount);
    selfMetrics.countSpans('genai', spans.length - plainSpanCount - overLimitCount);
    selfMetrics.countSpans('other', plainSpanCount);
    selfMetrics.countSpans('rejected', result.rejectedCount);
    return result;
  }

  async submitLogs(body: Buffer, encoding: Encoding): Promise<ExportResult> {
    const { readLogs, selfMetrics, forwarder } = this.#dependencies;
    this.assertCapacity(body.length);
    const { logs, rejected } = decodeLogsRequest(body, encoding);
    const batch: Batch = new Map();
    for (const [traceId, fact] of readLogs(logs)) batch.getOrInsertComputed(traceId, createList).push(fact);
    const overLimitCount = batch.size > 0 ? await this.#write(batch, body.length) : 0;
    if (logs.length > 0) await forwarder?.acceptLogs({ body, encoding, rejectedCount: rejected.length });

    const result = this.#createResult(rejected, overLimitCount);
    selfMetrics.countLogRecords('accepted', Math.max(0, logs.length - overLimitCount));
    selfMetrics.countLogRecords('rejected', result.rejectedCount);
    return result;
  }

  #createResult(rejected: RejectionCause[], overLimitCount: number): ExportResult {
    this.#dependencies.selfMetrics.countLimit('nesting', rejected.filter((cause) => cause === 'nesting').length);
    const causes = [...new Set(rejected)].map((cause) => REJECTION_MESSAGES[cause]);
    if (overLimitCount > 0) causes.push(`a trace has more than ${this.#limits.maxSpansPerTrace} spans`);
    return { rejectedCount: rejected.length + overLimitCount, message: causes.join('; ') };
  }

  /** At `maxOpenRuns`, open runs still receive their spans, since finishing them is what frees capacity. */
  #assertAdmissible(batch: Batch): void {
    const { traces } = this.#dependencies;
    const { maxOpenRuns } = this.#limits;
    const openCount = Math.max(traces.size, traces.openRunCount);
    if (openCount < maxOpenRuns) return;
    const genAiTraces = [...batch].filter(([, facts]) => facts.some((fact) => fact.kind !== 'link'));
    const continuedCount = genAiTraces.filter(([traceId]) => traces.get(traceId)).length;
    if (continuedCount === genAiTraces.length) return;
    if (continuedCount > 0 && openCount < maxOpenRuns * OPEN_RUN_HEADROOM) return;
    const message = `${openCount} runs are open and --max-open-runs is ${maxOpenRuns}: raise it or add a replica`;
    throw new OtlpRequestError('overloaded', message, 'open_runs');
  }

  /** A task class's series appear, at zero, with its first turn: well before anything is counted in them. */
  #exposeNewClasses(batch: Batch): void {
    for (const facts of batch.values()) {
      for (const { loop, resource } of facts) {
        if (loop?.iteration !== 1 || !loop.taskClass || !resource) continue;
        const { service, environment } = resource;
        this.#dependencies.counters.getLabelSet({ service, environment, task_class: loop.taskClass });
      }
    }
  }

  /** Resolves when `batch` is on disk, to the number of its facts that were over `maxSpansPerTrace`. */
  #write(batch: Batch, sizeBytes: number): Promise<number> {
    this.#assertAdmissible(batch);
    return new Promise((resolve, reject) => {
      if (this.#pendingWrites.push({ batch, resolve, reject }) === 1) setImmediate(() => this.#commit());
      this.#pendingBytes += sizeBytes;
      if (this.#pendingBytes >= MAX_GROUP_BYTES) this.#commit();
    });
  }

  #commit(): void {
    const group = this.#pendingWrites;
    if (group.length === 0) return;
    this.#pendingWrites = [];
    this.#pendingBytes = 0;
    try {
      const overLimitCounts = this.#dependencies.factWriter.write(group.map(({ batch }) => batch));
      for (const [index, { resolve }] of group.entries()) resolve(overLimitCounts[index] ?? 0);
    } catch (cause) {
      this.#dependencies.sweeper.onOutage();
      const error = new Error(`cannot store spans: ${(cause as Error).message}`, { cause });
      for (const { reject } of group) reject(error);
    }
  }
}
