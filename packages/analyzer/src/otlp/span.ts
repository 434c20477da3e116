import { LOOP } from '@loopledger/ledger';
import type { Resource } from '../model/resource.ts';
import {
  ATTR_DEPLOYMENT_ENVIRONMENT,
  ATTR_DEPLOYMENT_ENVIRONMENT_NAME,
  ATTR_SERVICE_NAME,
  ATTR_SERVICE_VERSION,
} from './semconv.ts';

export type AttributeValue =
  string | number | boolean | Uint8Array | null | AttributeValue[] | { [key: string]: AttributeValue };

/** A decoder may leave values undecoded until they are asked for, so read only what is needed. */
export interface Attributes {
  get(key: string): AttributeValue | undefined;
  has(key: string): boolean;
  keys(): Iterable<string>;
  /** The last `bytes` of a longer text, where that spares decoding the rest. Its first character may be broken. */
  readTextSuffix?(key: string, bytes: number): string | undefined;
}

export interface SpanEvent {
  name: string;
  attributes: Attributes;
}

/** A span from any encoding. It may point into the request's bytes: do not retain it. */
export interface Span {
  /** Lower-case hex. */
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId: string | undefined;
  readonly name: string;
  /** Microseconds since the epoch. The end is never before the start. */
  readonly start: number;
  readonly end: number;
  readonly failed: boolean;
  readonly statusMessage: string;
  readonly resource: Resource;
  readonly scope: string;
  readonly attributes: Attributes;
  readonly droppedAttributes: number;
  readonly events: readonly SpanEvent[];
}

export type RejectionCause = 'id' | 'nesting';

/** An export request's spans. An invalid span is left out and listed, so that it costs the others nothing. */
export interface DecodedRequest {
  spans: Span[];
  rejected: RejectionCause[];
}

/** The input is not an export request at all. */
export class DecodeError extends Error {
  override name = 'DecodeError';
}

/** How many lists and maps an attribute value may have inside each other. */
export const MAX_NESTING = 64;

export const REJECTION_MESSAGES: Record<RejectionCause, string> = {
  id: 'a span needs a trace id of 16 bytes and a span id of 8, neither all zeros',
  nesting: `an attribute value is nested more than ${MAX_NESTING} levels deep`,
};

export const STATUS_CODE_ERROR = 2;

export function readResource(attributes: Attributes): Resource {
  const readText = (key: string): string => {
    const value = attributes.get(key);
    return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  };
  return {
    service: readText(ATTR_SERVICE_NAME) || 'unknown_service',
    version: readText(ATTR_SERVICE_VERSION),
    environment: readText(ATTR_DEPLOYMENT_ENVIRONMENT_NAME) || readText(ATTR_DEPLOYMENT_ENVIRONMENT),
    taskClass: readText(LOOP.taskClass) || undefined,
    isPrivateExport: attributes.has(LOOP.privateExport) || undefined,
  };
}

/** Inside a span this rejects the span alone; inside a resource, the request. */
export class NestingLimitError extends DecodeError {
  constructor() {
    super(REJECTION_MESSAGES.nesting);
  }
}
