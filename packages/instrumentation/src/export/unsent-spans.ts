import { setInterval } from 'node:timers';
import { LOOP } from '@loopledger/ledger';
import { type HrTime, SpanStatusCode, TraceFlags, type TracerProvider } from '@opentelemetry/api';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { runSafely } from '../common/log.ts';
import { getSpanRole, type Role } from '../tracing/roles.ts';
import { getParentSpanId, prependSpanProcessor, type SdkExporter, type SdkSpan } from '../tracing/sdk-internals.ts';
import { ERROR_TYPE, GEN_AI, OPERATION } from '../tracing/semconv.ts';
import type { SpanData, SpanSink } from '../tracing/span-copy.ts';
import { redactUrl } from './destinations.ts';

const EXPORT_SUCCESS = 0;
/** Six times the batch processor's default delay. */
const MAX_EXPORT_DELAY_MS = 30_000;
const MAX_PENDING_SPANS = 16_384;
const CONTENT_FREE_KEYS: ReadonlySet<string> = new Set([...Object.values(LOOP), ...Object.values(GEN_AI), ERROR_TYPE]);
const OPERATIONS: Partial<Record<Role, string>> = {
  run: OPERATION.invokeAgent,
  model: OPERATION.chat,
  tool: OPERATION.executeTool,
};

const toMilliseconds = ([seconds, nanoseconds]: HrTime): number => seconds * 1e3 + nanoseconds / 1e6;

const belongsToRun = (span: SdkSpan): boolean => LOOP.runId in span.attributes;

/** Without a peer's content, which would make the queue's size unbounded. */
function toSpanData(span: SdkSpan): SpanData {
  const { traceId, spanId } = span.spanContext();
  const role = getSpanRole(span);
  const entries = Object.entries(span.attributes).filter(([key]) => CONTENT_FREE_KEYS.has(key));
  return {
    name: span.name,
    kind: span.kind,
    traceId,
    spanId,
    parentSpanId: getParentSpanId(span),
    startTime: toMilliseconds(span.startTime),
    endTime: toMilliseconds(span.endTime),
    failed: span.status.code === SpanStatusCode.ERROR,
    attributes: { [GEN_AI.operation]: role && OPERATIONS[role], ...Object.fromEntries(entries) },
  };
}

/** Passes to `sink` the spans of runs that the app's provider records but does not export to `url`. */
export class UnsentSpanTracker {
  readonly #sink: SpanSink;
  /** Ended spans that have not reached the exporter, by span id. `#older` holds those of the previous period. */
  #recent = new Map<string, SdkSpan>();
  #older = new Map<string, SdkSpan>();
  readonly #inFlight = new Set<SdkSpan[]>();

  constructor(provider: TracerProvider, exporter: SdkExporter, url: string, sink: SpanSink) {
    this.#sink = sink;
    prependSpanProcessor(provider, { onEnd: (span) => runSafely(() => this.#onSpanEnd(span)) });
    setInterval(() => runSafely(() => this.#recoverOlderSpans()), MAX_EXPORT_DELAY_MS).unref();
    const exportSpans = exporter.export.bind(exporter);
    exporter.export = (spans, onResult) => {
      const runSpans = runSafely(() => this.#onExportStart(spans)) ?? [];
      exportSpans(spans, (result) => {
        this.#inFlight.delete(runSpans);
        if (result.code !== EXPORT_SUCCESS) runSafely(() => this.#recover(runSpans));
        // After a failure, the private exporter reports the result.
        else reportDiagnostic?.({ type: 'export', url: redactUrl(url), spanCount: runSpans.length });
        onResult(result);
      });
    };
  }

  /** For the process's exit, which ends the requests in flight. */
  recoverAll(): void {
    for (const spans of [...this.#inFlight, this.#older.values(), this.#recent.values()]) this.#recover(spans);
  }

  #onSpanEnd(span: SdkSpan): void {
    const { spanId, traceFlags } = span.spanContext();
    if (traceFlags & TraceFlags.SAMPLED && belongsToRun(span)) this.#recent.set(spanId, span);
    if (this.#recent.size >= MAX_PENDING_SPANS) this.#recoverOlderSpans();
  }

  #onExportStart(spans: readonly SdkSpan[]): SdkSpan[] {
    const runSpans = spans.filter((span) => {
      const { spanId } = span.spanContext();
      return this.#recent.delete(spanId) || this.#older.delete(spanId);
    });
    this.#inFlight.add(runSpans);
    return runSpans;
  }

  /** A full queue or a filtering processor has dropped these. */
  #recoverOlderSpans(): void {
    const dropped = this.#older;
    this.#older = this.#recent;
    this.#recent = new Map();
    this.#recover(dropped.values());
  }

  #recover(spans: Iterable<SdkSpan>): void {
    for (const span of spans) this.#sink(toSpanData(span));
  }
}
