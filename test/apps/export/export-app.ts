import { createApp } from '../support/harness.ts';

const DEPENDENCIES = {
  '@ai-sdk/openai': '4.0.145',
  '@ai-sdk/otel': '1.0.185',
  '@langfuse/otel': '6.2.0',
  '@openai/agents': '0.20.0',
  '@opentelemetry/api': '1.9.1',
  '@opentelemetry/core': '2.12.2',
  '@opentelemetry/exporter-trace-otlp-http': '0.223.3',
  '@opentelemetry/otlp-exporter-base': '0.223.3',
  '@opentelemetry/sdk-trace-base': '2.12.2',
  '@opentelemetry/sdk-trace-node': '2.12.2',
  ai: '7.1.25',
  'aws-lambda-ric': '4.0.2',
  'dd-trace': '6.24.0',
  esbuild: '0.28.2',
  openai: '7.83.0',
  'sentry-10': 'npm:@sentry/node@10.78.3',
  'sentry-11': 'npm:@sentry/node@11.31.0',
  zod: '4.7.3',
};

/** The files in app/, beside their packages. `main.mjs NAME` runs the agent `agents/NAME.mjs`. */
export const createExportApp = () => createApp('export', DEPENDENCIES, new URL('app', import.meta.url));
