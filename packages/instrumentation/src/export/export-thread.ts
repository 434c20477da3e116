import { parentPort, workerData } from 'node:worker_threads';
import { ExportResultCode } from '@opentelemetry/core';
import { OTLPTraceExporter as GrpcExporter } from '@opentelemetry/exporter-trace-otlp-grpc';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { getPositiveNumber } from '../common/environment.ts';
import { redactUrl } from './destinations.ts';
import { type Batch, COUNTER, type EncodedBatch, type ThreadMessage, type ThreadSetup } from './messages.ts';
import { toReadableSpans } from './readable-spans.ts';
import { describeExportError, installRetryingTransport } from './retrying-transport.ts';

const MAX_CONCURRENT_EXPORTS = 4;
const DEFAULT_MAX_QUEUED_SPANS = 65_536;
/** A restart of the analyzer is not worth a warning. */
const OUTAGE_WARNING_DELAY_MS = 10_000;

const EXPORTERS = { 'http/protobuf': ProtobufExporter, 'http/json': JsonExporter, grpc: GrpcExporter };

const { destination, counters, warningPort } = workerData as ThreadSetup;
const url = redactUrl(destination.url);
const maxQueuedSpans = getPositiveNumber('OTEL_BSP_MAX_QUEUE_SIZE') ?? DEFAULT_MAX_QUEUED_SPANS;
const queue: EncodedBatch[] = [];
let queuedSpanCount = 0;
let activeExportCount = 0;

const postWarning = (message: string): void => warningPort.postMessage(message);

const exporter = new EXPORTERS[destination.protocol]({ url: destination.url });
const transport = installRetryingTransport(exporter, ({ cause, isConnectionFailure, elapsedMs }) => {
  reportDiagnostic?.({ type: 'export', url, spanCount: 0, error: cause });
  if (isConnectionFailure) Atomics.add(counters, COUNTER.connectionFailures, 1);
  if (elapsedMs >= OUTAGE_WARNING_DELAY_MS) postWarning(`cannot export to ${url} (${cause}); spans stay queued.`);
});

function completeBatch({ spanCount }: EncodedBatch, error: string | undefined): void {
  reportDiagnostic?.({ type: 'export', url, spanCount, error });
  if (error) postWarning(`spans were not delivered to ${url}: ${error}`);
  Atomics.sub(counters, COUNTER.unsentSpans, spanCount);
  Atomics.notify(counters, COUNTER.unsentSpans);
}

function exportNextBatch(): void {
  const batch = activeExportCount < MAX_CONCURRENT_EXPORTS ? queue.shift() : undefined;
  if (!batch) return;
  activeExportCount++;
  exporter.export(toReadableSpans(JSON.parse(batch.json) as Batch), ({ code, error }) => {
    activeExportCount--;
    queuedSpanCount -= batch.spanCount;
    completeBatch(batch, code === ExportResultCode.SUCCESS ? undefined : describeExportError(error));
    exportNextBatch();
  });
}

parentPort?.on('message', (message: ThreadMessage) => {
  if (message === 'retry') return transport.retryNow();
  if (queuedSpanCount >= maxQueuedSpans) {
    return completeBatch(message, `the queue is full at ${maxQueuedSpans} spans (OTEL_BSP_MAX_QUEUE_SIZE)`);
  }
  queuedSpanCount += message.spanCount;
  queue.push(message);
  exportNextBatch();
});
Atomics.store(counters, COUNTER.isStarted, 1);
