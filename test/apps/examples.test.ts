import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runNode } from '../../examples/support/child.ts';

const names = readdirSync(new URL('../../examples', import.meta.url))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length));

/** Returns what the example printed, and the runs in the analyzer's report. */
async function runExample(name, ...flags) {
  const { code, stdout, stderr } = await runNode(['support/run-example.ts', name, '--format', 'json', ...flags]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const reportIndex = stdout.search(/^\{/m);
  return { output: stdout.slice(0, reportIndex), runs: JSON.parse(stdout.slice(reportIndex)).runs };
}

it.each(names)('the %s example answers, and its run is a success', async (name) => {
  const { output, runs } = await runExample(name);
  expect(output).toContain('Invoice 1002 is unpaid.');
  expect(runs).toMatchObject([{ service: name, stop_reason: 'success', iterations: 3, tool_calls: 2, stall: null }]);
});

it.each(names)('the %s example stalls on a repeating model, and its run is no success', async (name) => {
  const { output, runs } = await runExample(name, '--stuck');
  expect(output).not.toContain('Invoice 1002 is unpaid.');
  expect(runs).toMatchObject([{ stall: { kind: 'repeat', since_iteration: 2 } }]);
  expect(runs[0].stop_reason).not.toBe('success');
});
