// Every use of the private state of the OpenTelemetry SDK, 2.x and 3.x. A provider that lacks it is left unchanged.
import type { Attributes, HrTime, Span, SpanContext, SpanKind, SpanStatus, TracerProvider } from '@opentelemetry/api';

export interface SdkSpan extends Span {
  readonly name: string;
  readonly kind: SpanKind;
  readonly startTime: HrTime;
  readonly endTime: HrTime;
  readonly status: SpanStatus;
  readonly attributes: Attributes;
  readonly instrumentationScope: { name: string };
  parentSpanContext: SpanContext | undefined;
}

interface SpanProcessor {
  onStart(span: SdkSpan): void;
  onEnd(span: SdkSpan): void;
  forceFlush(): Promise<void>;
  shutdown(): Promise<void>;
}

export interface SdkExporter {
  export(spans: SdkSpan[], onResult: (result: { code: number; error?: Error }) => void): void;
}

/** An exporter of the app's, and the address that it sends to. */
export interface AppExporter {
  /** A URL, or for gRPC `host:port`. */
  address: string;
  isGrpc: boolean;
  /** False if a vendor's processor wraps it, which may filter spans. */
  isTopLevel: boolean;
  exporter: SdkExporter;
}

interface SdkProvider extends TracerProvider {
  _activeSpanProcessor?: { _spanProcessors?: object[] };
  _resource?: { getRawAttributes?(): [key: string, value: unknown][] };
}

/** An SDK exporter holds its URL 5 levels below its processor. The rest allows for wrappers. */
const MAX_SEARCH_DEPTH = 9;
const MAX_SEARCHED_OBJECTS = 500;

const getSpanProcessors = (provider: SdkProvider): object[] | undefined =>
  provider._activeSpanProcessor?._spanProcessors;

/** Neither SDK line has a public method for this once it has started. */
export function prependSpanProcessor(provider: TracerProvider, processor: Partial<SpanProcessor>): void {
  const ignore = async (): Promise<void> => {};
  getSpanProcessors(provider)?.unshift({
    onStart() {},
    onEnd() {},
    forceFlush: ignore,
    shutdown: ignore,
    ...processor,
  });
}

/** The resource's attributes, without those that a detector has yet to resolve. */
export function getResourceEntries(provider: SdkProvider): [key: string, value: string][] {
  const entries = provider._resource?.getRawAttributes?.() ?? [];
  // The first entry for a key has precedence, and `Object.fromEntries` keeps the last.
  return entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string').reverse();
}

/** Searches the provider's processors by shape, since bundlers rename classes and vendors wrap them. */
export function findAppExporters(provider: TracerProvider): AppExporter[] {
  const found: AppExporter[] = [];
  for (const processor of getSpanProcessors(provider) ?? []) {
    const visited = new Set<object>();
    const search = (node: object, ancestors: object[]): void => {
      if (visited.has(node) || visited.size >= MAX_SEARCHED_OBJECTS || ancestors.length > MAX_SEARCH_DEPTH) return;
      visited.add(node);
      const path = [...ancestors, node];
      // Descriptors, so that no getter runs.
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(node))) {
        if (typeof value === 'string' && /^_?(url|address)$/.test(key)) found.push(...toAppExporter(path, key, value));
        else if (isSearchable(key, value)) search(value, path);
      }
    };
    search(processor, []);
  }
  return found;
}

const isSearchable = (key: string, value: unknown): value is object =>
  typeof value === 'object' && value !== null && !ArrayBuffer.isView(value) && !/spans$|metrics|agent/i.test(key);

function toAppExporter(path: object[], key: string, address: string): AppExporter[] {
  const index = path.findIndex((node) => typeof (node as Partial<SdkExporter>).export === 'function');
  if (index < 0) return [];
  const exporter = path[index] as SdkExporter;
  return [{ address, isGrpc: key.endsWith('address'), isTopLevel: index === 1, exporter }];
}

/** Sets the defined attributes. On an SDK span they bypass the attribute limit, which must not cost a verdict. */
export function setAttributesPastLimit(span: Span, attributes: Attributes): void {
  const stored = '_spanLimits' in span ? (span as unknown as SdkSpan).attributes : undefined;
  for (const key in attributes) {
    const value = attributes[key];
    if (value === undefined) continue;
    if (stored) stored[key] = value;
    else span.setAttribute(key, value);
  }
}

/** Adds the attributes that `span` does not have, past its attribute limit. */
export function addMissingAttributes(span: SdkSpan, attributes: Attributes): void {
  for (const key in attributes) span.attributes[key] ??= attributes[key];
}

export const getParentSpanId = (span: Span): string | undefined => (span as SdkSpan).parentSpanContext?.spanId;

/** Moves `span` into the trace of `parent`, and beneath `parent` if it is a root span. */
export function moveToTrace(span: SdkSpan, parent: SpanContext): void {
  span.spanContext().traceId = parent.traceId;
  span.parentSpanContext ??= parent;
}

/** Makes the children of `replaced` children of `replacement`. `wrappers` are the spans between the two. */
export function transferChildren(replaced: SdkSpan, replacement: SdkSpan, wrappers: readonly SdkSpan[]): void {
  for (const span of wrappers) {
    if (span.parentSpanContext === replaced.spanContext()) span.parentSpanContext = replaced.parentSpanContext;
  }
  // Children refer to their parent's context object rather than copy it.
  Object.assign(replaced.spanContext(), replacement.spanContext());
}
