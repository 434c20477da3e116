import { defineConfig } from 'vitest/config';

const setupFiles = ['test/support/seed.ts'];
// In-process runs must not be exported to the default OTLP endpoint.
const env = { OTEL_TRACES_EXPORTER: 'none' };
const SECOND_MS = 1000;

/** Every scenario on every framework, and apps as they are shipped. These need no exclusive use of the machine. */
const FRAMEWORK_TESTS = ['conformance', 'frameworks', 'peers', 'apps'].map((name) => `test/${name}/**/*.test.ts`);

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['packages/*/src/**/*.test.ts', 'dashboards/**/*.test.ts'],
          setupFiles,
          env,
          testTimeout: 60 * SECOND_MS,
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['test/**/*.test.ts'],
          exclude: ['test/stack/**', ...FRAMEWORK_TESTS, '**/node_modules/**'],
          setupFiles,
          env,
          testTimeout: 180 * SECOND_MS,
          hookTimeout: 300 * SECOND_MS,
        },
      },
      {
        test: {
          name: 'frameworks',
          include: FRAMEWORK_TESTS,
          setupFiles,
          env,
          testTimeout: 300 * SECOND_MS,
          // A first run installs each app's packages.
          hookTimeout: 900 * SECOND_MS,
        },
      },
      {
        test: {
          name: 'stack',
          include: ['test/stack/**/*.test.ts'],
          setupFiles,
          env,
          fileParallelism: false,
          testTimeout: 600 * SECOND_MS,
          // A first run compiles the Collector.
          hookTimeout: 1800 * SECOND_MS,
        },
      },
    ],
  },
});
