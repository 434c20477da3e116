// A process that runs agents one after another, and prints what they did as a line of JSON each.
import { writeSync } from 'node:fs';
import { buildCall, runAgent } from './agent.ts';

const { runs = 1, killAtPayment, script = 'pay', ...options } = JSON.parse(process.argv[2]);
const print = (line: unknown) => writeSync(1, `${JSON.stringify(line)}\n`);

let payments = 0;
function pay({ page }, { run }) {
  print({ paid: page });
  if (++payments === killAtPayment) process.kill(process.pid, 'SIGKILL');
  run.report({ artifact: `receipt ${page}` });
  return script === 'repeat' ? 'Declined.' : `Paid ${String(page).replace(/\d/g, (digit) => 'abcdefghij'[digit])}.`;
}
const delegate = () => runAgent(buildPayment, { tools: { pay } });
const buildPayment = (turn: number) => [buildCall('pay', { page: script === 'repeat' ? 0 : process.pid * 100 + turn })];

for (let n = 0; n < runs; n++) {
  const calls = script === 'delegate' ? () => [buildCall('delegate')] : buildPayment;
  const { outcome, turns } = await runAgent(calls, { ...options, tools: { pay, delegate } });
  print({ outcome: { ...outcome, error: outcome.error?.message }, turns: turns.length });
}
