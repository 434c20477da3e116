// Time and memory of `analyze`: on each file format at two sizes, and on large JSON Lines files in which no trace is
// complete before the last quarter. The argument is the size of the large files in GB.
import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { appendFileSync, mkdtempDisposableSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ANALYZER_CLI } from '../../../examples/support/child.ts';
import {
  buildAgentRunSpans,
  buildStatedRunSpans,
  type SpanFields,
  serializeSpans,
} from '../../../packages/analyzer/test-support/otlp-spans.ts';
import { FORMATS } from './formats.ts';

const FORMAT_RUN_COUNTS = [500, 5000];
const FILE_BYTES = Number(process.argv[2] ?? 0.3) * 1e9;
const TURN_COUNT = 8;
const PART_COUNT = 4;
const TRACE_ID = 'f'.repeat(32);
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

const prose = Array.from({ length: 30 }, (_, line) => `Line ${line} of the invoice is still unpaid.`).join('\n');
const RUNS = {
  'With content': buildAgentRunSpans({ traceId: TRACE_ID, turns: TURN_COUNT, content: prose }),
  'Small spans, no content': buildStatedRunSpans({ traceId: TRACE_ID, turns: TURN_COUNT }),
};

function writeTraces(file: string, spans: SpanFields[]): number {
  const parts = Array.from({ length: PART_COUNT }, (_, part) =>
    spans.filter((_, index) => index % PART_COUNT === part),
  );
  const lines = parts.map((part) => `${serializeSpans(part, 'json')}\n`).reverse();
  const runs = Math.ceil(FILE_BYTES / lines.join('').length);
  for (const line of lines) {
    for (let run = 0; run < runs; run++) appendFileSync(file, line.replaceAll(TRACE_ID, hash('md5', `${run}`)));
  }
  return runs;
}

/** `writeFile` returns the number of runs that it wrote, all of which must be successes. */
function measureAnalyze(writeFile: (file: string) => number) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'loopledger-bench-'));
  const file = join(directory.path, 'traces');
  const runCount = writeFile(file);
  const args = ['--import', REPORT_USAGE, ANALYZER_CLI, 'analyze', file, '--format', 'json', '--limit', '1'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`analyze exited with ${status}: ${stderr}`);
  const [{ stop_reason, iterations }] = JSON.parse(stdout).runs;
  if (stop_reason !== 'success' || iterations !== TURN_COUNT) throw new Error(`a run was misread: ${stdout}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return {
    MB: Math.round(statSync(file).size / 1e6),
    runs: runCount,
    'CPU seconds': Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(1)),
    'peak MB': Math.round(maxRSS / 1000),
  };
}

const results: Record<string, object> = {};
for (const [name, formatRun] of Object.entries(FORMATS)) {
  const spans = RUNS['With content'];
  for (const runCount of FORMAT_RUN_COUNTS) {
    results[`${name}, ${runCount} runs`] = measureAnalyze((file) => {
      for (let index = 0; index < runCount; index++) {
        const traceId = hash('md5', `${index}`);
        appendFileSync(file, formatRun(spans.map((span) => ({ ...span, traceId }))));
      }
      return runCount;
    });
  }
}
for (const [name, spans] of Object.entries(RUNS)) results[name] = measureAnalyze((file) => writeTraces(file, spans));
console.table(results);
