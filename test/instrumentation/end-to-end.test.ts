import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Analyzer, startAnalyzer } from '../../examples/support/analyzer.ts';
import { REGISTER, runNode } from '../../examples/support/child.ts';
import { MODEL_ERROR_TEXT, startModelServer } from '../../examples/support/model-server.ts';
import { type OtlpCapture, startOtlpCapture } from '../support/otlp-capture.ts';

const CANARY = 'canary-7f3a';
const VERDICT_KEYS = ['loop.iteration', 'loop.delta_kind', 'loop.stop_reason', 'loop.allowed_next'];

let analyzer: Analyzer;
let capture: OtlpCapture;

beforeAll(async () => {
  [analyzer, capture] = await Promise.all([startAnalyzer(), startOtlpCapture()]);
  const model = await startModelServer(({ prompt, turn }) => {
    const stuck = prompt.startsWith('stuck');
    if (!stuck && turn === 2) return { status: 400 };
    return { text: CANARY, calls: [{ tool: stuck ? 'read_file' : 'broken', args: { path: CANARY } }] };
  });
  const runApp = (env) =>
    runNode([...REGISTER, 'instrumentation/apps/canary-app.ts', CANARY], {
      env: { ...model.env, OTEL_SERVICE_NAME: 'billing', ...env },
    });
  const apps = await Promise.all([runApp(capture.env), runApp(analyzer.env)]);
  await model.close();
  expect(apps).toMatchObject(Array(2).fill({ code: 0, stderr: '' }));
  expect(JSON.stringify(model.requests)).toContain(`${CANARY} holds ${CANARY}`);
});
afterAll(() => Promise.all([analyzer.stop(), capture.close()]));

it('puts the four attributes on each iteration of an app that imports nothing of ours', () => {
  const stuck = capture.spans.filter(({ attributes }) => attributes['loop.task_class'] === 'stuck');
  expect(stuck.map(({ name, attributes }) => [name, ...VERDICT_KEYS.map((key) => attributes[key])])).toEqual([
    ['chat gpt-4o-mini', 1, 'evidence-change', 'continue', true],
    ['chat gpt-4o-mini', 2, 'no-progress', 'continue', true],
    ['chat gpt-4o-mini', 3, 'no-progress', 'continue', false],
    ['chat gpt-4o-mini', 4, 'no-progress', 'continue', false],
    ['chat gpt-4o-mini', 5, 'no-progress', 'continue', false],
    ['chat gpt-4o-mini', 6, 'no-progress', 'budget-exhausted', false],
    ['invoke_agent stuck', 6, 'no-progress', 'budget-exhausted', false],
  ]);
});

it('ends a chat span when its model call ended, before its tools ran', () => {
  const findFirstSpan = (name: string) => capture.spans.find((span) => span.name.startsWith(name));
  expect(findFirstSpan('chat').end).toBeLessThanOrEqual(findFirstSpan('execute_tool').start);
});

it('gives each run digests that say nothing about another', () => {
  const firstTurns = capture.spans.filter(
    ({ attributes }) => attributes['loop.iteration'] === 1 && attributes['loop.input_digest'],
  );
  expect(new Set(firstTurns.map(({ attributes }) => attributes['loop.input_digest'])).size).toBe(2);
});

it('shows the runs in the analyzer', async () => {
  const stall = { kind: 'repeat', since_iteration: 2 };
  expect(await analyzer.finishedRuns(2)).toMatchObject([
    { service: 'billing', task_class: 'failing', stop_reason: 'error', iterations: 2, tool_calls: 1, stall: null },
    { task_class: 'stuck', stop_reason: 'budget-exhausted', inferred: false, iterations: 6, tool_calls: 6, stall },
  ]);
});

it('exports and stores no prompt, argument, result or error text', async () => {
  await analyzer.finishedRuns(2);
  const files = readdirSync(analyzer.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join();
  for (const output of [capture.payloads.join(), stored]) {
    expect(output).toContain('read_file');
    expect([CANARY, MODEL_ERROR_TEXT].filter((text) => output.includes(text))).toEqual([]);
  }
});
