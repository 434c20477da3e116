import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { waitFor } from '../../examples/support/analyzer.ts';
import { ANALYZER_CLI, runNode } from '../../examples/support/child.ts';

const DEMO = fileURLToPath(new URL('../../examples/demo/main.ts', import.meta.url));

test('the demo prints the three numbers and each stall, has an alert delivered, and exits', async () => {
  const { code, stdout, stderr } = await runNode([DEMO]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/reconcile +6 +33\.3% +0% +4 \/ 5 +2 +0%/);
  expect(stdout).toMatch(/migrate +budget-exhausted +12 +no stall/);
  expect(stdout).toMatch(/sync-crm +error/);
  expect(stdout.match(/\w+ from turn \d+/g).sort()).toEqual([
    'oscillation from turn 5',
    'repeat from turn 3',
    'repeat from turn 5',
  ]);
  const [, notification] = stdout.split('Alert delivered: LoopBudgetStopRateRising (critical, firing)');
  expect(notification).toMatch(/% of the runs of reconcile \(synthetic-history, synthetic\) ran out of budget/);
  expect(notification).toContain('The tool lookup_invoice accounts for');
  expect(notification).toContain('The service version 1.5.0 accounts for');
});

test('--keep serves a history with a regression, also when the usual port is taken, and cleans up', async () => {
  // An error means that something else has taken the port already.
  const occupant = createServer()
    .on('error', () => {})
    .listen(4318, '127.0.0.1');
  onTestFinished(() => void occupant.close());
  const demo = spawn(process.execPath, [DEMO, '--keep']);
  onTestFinished(() => void demo.kill());
  let output = '';
  demo.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await waitFor(
    () => output,
    (text) => text.includes('Ctrl+C'),
  );
  const [url] = /http:\/\/[\d.:]+/.exec(output);
  const compare = /cli (compare .*)/.exec(output)[1].split(' ');

  const overview = await (await fetch(`${url}/api/overview?from=24h&environment=synthetic`)).json();
  expect(overview).toMatchObject({ stalled_now: 2, services: ['synthetic-history'] });
  expect(overview.task_classes.filter((row) => row.rising.length > 0)).toMatchObject([{ task_class: 'reconcile' }]);
  expect(await runNode([ANALYZER_CLI, ...compare])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('lookup_invoice'),
  });

  demo.kill('SIGINT');
  await once(demo, 'exit');
  expect(existsSync(compare.at(-1))).toBe(false);
});
