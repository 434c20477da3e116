import { LOOP } from '@loopledger/ledger';
import { SpanStatusCode, TraceFlags } from '@opentelemetry/api';
import { hrTimeDuration, millisToHrTime } from '@opentelemetry/core';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
  serviceInstanceIdDetector,
} from '@opentelemetry/resources';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { getEnvironmentVariable } from '../common/environment.ts';
import { SERVICE_NAME } from '../tracing/semconv.ts';
import { SCOPE } from '../tracing/tracing.ts';
import type { Batch } from './messages.ts';

const platformServiceName = getEnvironmentVariable('DD_SERVICE') ?? getEnvironmentVariable('AWS_LAMBDA_FUNCTION_NAME');

// No process detector: it exports the command line, which often holds a script's prompt.
const baseResource = defaultResource()
  .merge(resourceFromAttributes({ [SERVICE_NAME]: platformServiceName, [LOOP.privateExport]: true }))
  .merge(detectResources({ detectors: [serviceInstanceIdDetector, envDetector] }));

export function toReadableSpans(batch: Batch): ReadableSpan[] {
  const resource = baseResource.merge(resourceFromAttributes(batch.resource));
  return batch.spans.map(({ name, kind, traceId, spanId, parentSpanId, failed, attributes, ...times }) => {
    const context = { traceId, spanId, traceFlags: TraceFlags.SAMPLED };
    const startTime = millisToHrTime(times.startTime);
    const endTime = millisToHrTime(Math.max(times.startTime, times.endTime));
    return {
      name,
      kind,
      spanContext: () => context,
      parentSpanContext: parentSpanId ? { ...context, spanId: parentSpanId } : undefined,
      startTime,
      endTime,
      duration: hrTimeDuration(startTime, endTime),
      ended: true,
      status: { code: failed ? SpanStatusCode.ERROR : SpanStatusCode.UNSET },
      attributes,
      resource,
      instrumentationScope: SCOPE,
      events: [],
      links: [],
      droppedAttributesCount: 0,
      droppedEventsCount: 0,
      droppedLinksCount: 0,
    };
  });
}
