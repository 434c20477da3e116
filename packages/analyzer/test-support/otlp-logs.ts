import { JsonLogsSerializer, ProtobufLogsSerializer } from '@opentelemetry/otlp-transformer';
import { intern, toHrTime } from './otlp-spans.ts';

export interface LogFields {
  traceId?: string;
  spanId?: string;
  /** Epoch milliseconds. */
  time?: number;
  eventName?: string;
  body?: unknown;
  attributes?: Record<string, unknown>;
}

/** A record as the SDK passes it to an exporter. */
export function buildLogRecord({ traceId, spanId, time = Date.now(), attributes = {}, ...fields }: LogFields) {
  return {
    ...fields,
    attributes,
    hrTime: toHrTime(time),
    hrTimeObserved: toHrTime(time),
    severityNumber: 9,
    droppedAttributesCount: 0,
    spanContext: traceId && { traceId, spanId, traceFlags: 1 },
    resource: intern({ attributes: { 'service.name': 'billing', 'deployment.environment.name': 'prod' } }),
    instrumentationScope: intern({ name: 'test' }),
  };
}

/** An export request, written by the official serializers. */
export function serializeLogs(records: object[], encoding: 'protobuf' | 'json' = 'protobuf'): Buffer {
  const serializer = encoding === 'json' ? JsonLogsSerializer : ProtobufLogsSerializer;
  return Buffer.from(serializer.serializeRequest(records as never) ?? []);
}
