// Runs examples/NAME.ts under the instrumentation, on a scripted model, and prints the analyzer's report.
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ANALYZER_CLI, type ChildResult, REGISTER, runNode } from '../../examples/support/child.ts';
import { createScript, startModelServer } from '../../examples/support/model-server.ts';
import { startOtlpCapture } from './otlp-capture.ts';

const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));

const buildReadReply = (path: string) => ({ calls: [{ tool: 'read_file', args: { path } }] });
const healthy = createScript(buildReadReply('invoices.csv'), buildReadReply('payments.csv'), {
  text: 'Invoice 1002 is unpaid.',
});
const stuck = createScript(buildReadReply('invoices.csv'));

function printResult({ code, stdout, stderr }: ChildResult): void {
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  if (code !== 0) process.exitCode = 1;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { stuck: { type: 'boolean' }, format: { type: 'string', default: 'table' } },
});
const names = (await readdir(EXAMPLES)).filter((file) => file.endsWith('.ts')).map((file) => file.slice(0, -3));
const [name] = positionals;
if (!names.includes(name)) {
  console.error(`Usage: ./dev example NAME [--stuck] [--format json]\nNAME is one of: ${names.join(', ')}`);
  process.exit(2);
}

const model = await startModelServer(values.stuck ? stuck : healthy);
const capture = await startOtlpCapture();
const directory = await mkdtemp(join(tmpdir(), 'loopledger-example-'));
const settings = Object.fromEntries(Object.entries(process.env).filter(([key]) => key.startsWith('LOOPLEDGER_')));
if (settings.LOOPLEDGER_CONFIG) settings.LOOPLEDGER_CONFIG = resolve(settings.LOOPLEDGER_CONFIG);
const env = { ...settings, ...model.env, ...capture.env, OTEL_SERVICE_NAME: name };

printResult(await runNode([...REGISTER, join(EXAMPLES, `${name}.ts`)], { cwd: EXAMPLES, env }));
const traces = join(directory, 'traces.jsonl');
await capture.save(traces);
console.log();
printResult(await runNode([ANALYZER_CLI, 'analyze', traces, '--format', values.format]));
await Promise.all([model.close(), capture.close(), rm(directory, { recursive: true })]);
