import { LIMIT_NAMES, type LimitName, REQUEST_OUTCOMES } from '../model/limits.ts';
import { METRICS, type MetricDefinition } from './catalogue.ts';
import { type Family, type Sample, toLabels } from './family.ts';

const SPAN_OUTCOMES = ['genai', 'other', 'duplicate', 'late', 'rejected'] as const;
const FORWARD_OUTCOMES = ['delivered', 'retried', 'refused'] as const;
const LOG_OUTCOMES = ['accepted', 'rejected', ...FORWARD_OUTCOMES] as const;
const PROTOCOLS = ['http', 'grpc'] as const;

const ERROR_LOG_INTERVAL_MS = 60_000;
const MAX_RECENT_ERRORS = 100;

/** The analyzer's metrics about itself. They start from zero with the process. */
export class SelfMetrics {
  readonly #samples = new Map<MetricDefinition, Map<string, Sample>>();
  readonly #observers = new Map<MetricDefinition, () => number>();
  readonly #loggedAtByMessage = new Map<string, number>();
  readonly #log: (line: string) => void;

  constructor(log: (line: string) => void = console.error) {
    this.#log = log;
    for (const protocol of PROTOCOLS) {
      for (const outcome of REQUEST_OUTCOMES) this.#add(METRICS.requests, [protocol, outcome], 0);
    }
    for (const outcome of SPAN_OUTCOMES) this.countSpans(outcome, 0);
    for (const outcome of LOG_OUTCOMES) this.countLogRecords(outcome, 0);
    for (const outcome of FORWARD_OUTCOMES) this.countForwarded('traces', outcome, 0);
    for (const limit of LIMIT_NAMES) this.countLimit(limit, 0);
    this.countBackfilledRuns(0);
    this.observe(METRICS.forwardQueueBytes, () => 0);
    this.observe(METRICS.residentBytes, () => process.memoryUsage.rss());
    this.observe(METRICS.cpuSeconds, () => {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1e6;
    });
  }

  countRequest(protocol: (typeof PROTOCOLS)[number], outcome: string): void {
    this.#add(METRICS.requests, [protocol, outcome], 1);
  }

  countSpans(outcome: (typeof SPAN_OUTCOMES)[number], spanCount: number): void {
    this.#add(METRICS.spans, [outcome], spanCount);
  }

  countLogRecords(outcome: (typeof LOG_OUTCOMES)[number], recordCount: number): void {
    this.#add(METRICS.logRecords, [outcome], recordCount);
  }

  countForwarded(signal: 'traces' | 'logs', outcome: (typeof FORWARD_OUTCOMES)[number], itemCount: number): void {
    this.#add(signal === 'logs' ? METRICS.logRecords : METRICS.forwardedSpans, [outcome], itemCount);
  }

  countBackfilledRuns(runCount: number): void {
    this.#add(METRICS.backfilledRuns, [], runCount);
  }

  countLimit(limit: LimitName, hitCount = 1): void {
    this.#add(METRICS.limitHits, [limit], hitCount);
  }

  /** Call once. */
  setPublicUrl(url: string): void {
    this.#add(METRICS.info, [url], 1);
  }

  /** Takes the value of a metric without labels from `read` at each scrape. */
  observe(definition: MetricDefinition, read: () => number): void {
    this.#observers.set(definition, read);
  }

  /** Logs each distinct message at most once a minute, and returns it. */
  reportError(error: unknown): string {
    const message = error instanceof Error ? error.message : String(error);
    const now = performance.now();
    if (now - (this.#loggedAtByMessage.get(message) ?? -Infinity) > ERROR_LOG_INTERVAL_MS) {
      if (this.#loggedAtByMessage.size >= MAX_RECENT_ERRORS) this.#loggedAtByMessage.clear();
      this.#loggedAtByMessage.set(message, now);
      this.#log(`loopledger: ${message}`);
    }
    return message;
  }

  collectFamilies(): Family[] {
    return [
      ...[...this.#samples].map(([definition, samples]) => ({ definition, samples: [...samples.values()] })),
      ...[...this.#observers].map(([definition, read]) => ({ definition, samples: [{ labels: {}, value: read() }] })),
    ];
  }

  #add(definition: MetricDefinition, values: string[], amount: number): void {
    const samples = this.#samples.getOrInsertComputed(definition, () => new Map());
    const createSample = (): Sample => ({ labels: toLabels(definition, values), value: 0 });
    samples.getOrInsertComputed(values.join(), createSample).value += amount;
  }
}
