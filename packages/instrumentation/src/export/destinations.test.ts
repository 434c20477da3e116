import { afterEach, expect, it, vi } from 'vitest';
import type { AppExporter } from '../tracing/sdk-internals.ts';
import { findOtlpExporter, getAnalyzerDestination, redactUrl } from './destinations.ts';

afterEach(() => vi.unstubAllEnvs());

it.each([
  ['', 'http://127.0.0.1:4318/v1/traces', false, true],
  ['', 'https://collector.example/v1/traces', true, true],
  ['', 'https://vendor.example/api/public/otel/v1/traces', false, false],
  ['http://collector:4318/', 'http://collector:4318/v1/traces', false, true],
  ['http://collector:4317', 'collector:4317', true, true],
  ['http://collector:4318', 'https://vendor.example/v1/traces', true, false],
  ['http://collector:4318', 'http://collector:4318/api/public/otel/v1/traces', false, false],
])(
  'with the endpoint "%s", an exporter for %s (top-level: %s) delivers: %s',
  (endpoint, address, isTopLevel, expected) => {
    vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', endpoint);
    const exporter = { address, isTopLevel, isGrpc: !address.includes('//') } as AppExporter;
    expect(findOtlpExporter([exporter]) === exporter).toBe(expected);
  },
);

it.each(['http://host/loop', 'http://host/loop/', 'http://host/loop/v1/traces'])(
  'appends the path to %s once',
  (url) => {
    expect(getAnalyzerDestination(url, false).url).toBe('http://host/loop/v1/traces');
  },
);

it('keeps credentials out of messages', () => {
  expect(redactUrl('https://user:p@ss@host:1/v1/traces?key=secret')).toBe('https://host:1/v1/traces');
});
