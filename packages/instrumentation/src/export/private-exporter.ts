import { isMainThread } from 'node:worker_threads';
import { LOOP } from '@loopledger/ledger';
import { type Span, TraceFlags, type TracerProvider } from '@opentelemetry/api';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { runSafely, warnOnce } from '../common/log.ts';
import { getAnalyzerEndpoint } from '../common/settings.ts';
import { findAppExporters, getResourceEntries } from '../tracing/sdk-internals.ts';
import type { SpanSink } from '../tracing/span-copy.ts';
import { SpanBatcher } from './batcher.ts';
import {
  findOtlpExporter,
  getAnalyzerDestination,
  getConfiguredOtlpUrl,
  getExporterNames,
  getOtlpDestination,
  hasSameAuthority,
  redactUrl,
  toDestination,
} from './destinations.ts';
import { createDispatcher } from './dispatcher.ts';
import type { Destination } from './messages.ts';
import { getSamplingRatio, isTraceSampled, warnOfSampling } from './sampler.ts';
import { IS_LAMBDA } from './serverless.ts';
import { UnsentSpanTracker } from './unsent-spans.ts';

/** Where copies of a run's spans go, given its span in the app's provider. */
type SinkSelector = (runSpan: Span) => SpanSink | undefined;

const NO_PROVIDER = {};

/** The provider's attributes that the analyzer groups runs by. Others, such as the command line, may hold content. */
function getServiceResource(provider: TracerProvider | undefined): Record<string, string> {
  const entries = provider ? getResourceEntries(provider) : [];
  const isServiceKey = (key: string) => /^(service|deployment)\./.test(key) || key === LOOP.taskClass;
  return Object.fromEntries(
    entries.filter(([key, value]) => isServiceKey(key) && !value.startsWith('unknown_service')),
  );
}

/** Exports the runs that the app's provider would not deliver, and with `LOOPLEDGER_ENDPOINT` every run. */
export class PrivateExporter {
  readonly #dispatcher = createDispatcher();
  readonly #selectors = new WeakMap<object, SinkSelector>();
  readonly #batchers: SpanBatcher[] = [];
  readonly #trackers: UnsentSpanTracker[] = [];

  selectSink(provider: TracerProvider | undefined, runSpan: Span): SpanSink | undefined {
    return this.#selectors.getOrInsertComputed(provider ?? NO_PROVIDER, () => this.#createSelector(provider))(runSpan);
  }

  /** Secures a top-level run's spans where the process can be frozen, or this thread terminated, without an event. */
  onRunEnd(): void {
    if (isMainThread && !IS_LAMBDA) return;
    this.#flushBatchers();
    if (IS_LAMBDA || !this.#dispatcher.survivesTermination) this.#dispatcher.flushSync();
  }

  async flush(): Promise<void> {
    this.#flushBatchers();
    await this.#dispatcher.flush();
  }

  flushAtExit(): void {
    for (const tracker of this.#trackers) runSafely(() => tracker.recoverAll());
    this.#flushBatchers();
    this.#dispatcher.flushAtExit();
  }

  #flushBatchers(): void {
    for (const batcher of this.#batchers) batcher.flush();
  }

  #createSelector(provider: TracerProvider | undefined): SinkSelector {
    const endpoint = getAnalyzerEndpoint();
    const otlpUrl = getConfiguredOtlpUrl();
    const exporterNames = getExporterNames();
    const sinks: SpanSink[] = [];
    const isOtlpAnalyzer = endpoint !== undefined && (otlpUrl ? hasSameAuthority(otlpUrl, endpoint) : !provider);
    if (endpoint) sinks.push(this.#createSink(getAnalyzerDestination(endpoint, isOtlpAnalyzer), provider, true));
    if (provider) {
      if (!endpoint && exporterNames.includes('otlp')) return this.#createFallbackSelector(provider);
    } else {
      for (const name of exporterNames) {
        if (name === 'console') sinks.push(applySampler((span) => console.dir(span, { depth: 3 })));
        else if (name !== 'otlp') warnOnce(`OTEL_TRACES_EXPORTER=${name} needs an SDK started by the app.`);
        else if (!isOtlpAnalyzer) sinks.push(applySampler(this.#createSink(getOtlpDestination(), provider, true)));
      }
    }
    const sink: SpanSink = (span) => {
      for (const each of sinks) each(span);
    };
    return () => (sinks.length > 0 ? sink : undefined);
  }

  /** For the runs that `provider` does not deliver to the OTLP endpoint. */
  #createFallbackSelector(provider: TracerProvider): SinkSelector {
    const appExporter = findOtlpExporter(findAppExporters(provider));
    if (!appExporter) {
      const sink = applySampler(this.#createSink(getOtlpDestination(), provider, true));
      return () => sink;
    }
    const destination = toDestination(appExporter);
    const sink = this.#createSink(destination, provider, false);
    this.#trackers.push(new UnsentSpanTracker(provider, appExporter.exporter, destination.url, sink));
    const samplingRatio = getSamplingRatio();
    return (runSpan) => {
      if (runSpan.spanContext().traceFlags & TraceFlags.SAMPLED) return undefined;
      if (samplingRatio === undefined) return sink;
      // The variable applies to the private exporter too, and the app's SDK has already evaluated it.
      warnOfSampling(samplingRatio);
      return undefined;
    };
  }

  /** Unless `isPrimary`, the app's exporter normally delivers, so the thread starts only with a first batch. */
  #createSink(destination: Destination, provider: TracerProvider | undefined, isPrimary: boolean): SpanSink {
    reportDiagnostic?.({
      type: 'destination',
      url: redactUrl(destination.url),
      exporter: isPrimary ? 'private' : 'app',
    });
    if (isPrimary) this.#dispatcher.prepare(destination);
    const batcher = new SpanBatcher(getServiceResource(provider), (batch) =>
      this.#dispatcher.dispatch(destination, batch),
    );
    this.#batchers.push(batcher);
    return (span) => batcher.add(span);
  }
}

function applySampler(sink: SpanSink): SpanSink {
  const ratio = getSamplingRatio() ?? 1;
  if (ratio === 1) return sink;
  warnOfSampling(ratio);
  return (span) => (isTraceSampled(span.traceId, ratio) ? sink(span) : undefined);
}
