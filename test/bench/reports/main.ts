// Times the commands, the API and the page at the usual size and at ten times that.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startAnalyzer } from '../../../examples/support/analyzer.ts';
import { ANALYZER_CLI } from '../../../examples/support/child.ts';
import { launchBrowser } from '../../stack/page/browser.ts';
import { fillStore, writeTraces } from './inputs.ts';

const BASE_SIZE = { fileRuns: 3000, storedRuns: 100_000 };
const REPEAT_COUNT = 3;
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;
const PARSE_ONLY = `readline.createInterface(fs.createReadStream(process.argv[1])).on('line', JSON.parse)`;

const results = new Map<string, number[]>();
const recordResult = (name: string, value: number) => results.set(name, [...(results.get(name) ?? []), value]);

function timeProcess(name: string, args: string[]): { maxRSS: number } {
  const { stderr, status } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`${name} exited with ${status}: ${stderr}`);
  const usage = JSON.parse(String(stderr));
  recordResult(`${name}, CPU ms`, (usage.userCPUTime + usage.systemCPUTime) / 1000);
  return usage;
}

/** The mean of a few repeats. `readCpuSeconds` reads the clock of the processes that do the work. */
async function timeWork(
  name: string,
  readCpuSeconds: () => Promise<number>,
  work: () => Promise<unknown>,
): Promise<void> {
  const before = await readCpuSeconds();
  for (let done = 0; done < REPEAT_COUNT; done++) await work();
  recordResult(`${name}, CPU ms`, (1000 * ((await readCpuSeconds()) - before)) / REPEAT_COUNT);
}

function timeFiles(file: string, runs: number): void {
  writeTraces(file, runs);
  recordResult('Runs in the file', runs);
  recordResult('File, MB', statSync(file).size / 1e6);
  timeProcess('JSON.parse of each line alone', ['-e', PARSE_ONLY, file]);
  timeProcess('analyze', [ANALYZER_CLI, 'analyze', file]);
  timeProcess('analyze --format html', [ANALYZER_CLI, 'analyze', file, '--format', 'html']);
  const { maxRSS } = timeProcess('analyze --format json', [ANALYZER_CLI, 'analyze', file, '--format', 'json']);
  recordResult('analyze --format json, peak MB', maxRSS / 1000);
}

async function timeStore(data: string, runs: number): Promise<void> {
  const { microseconds, bytes, oldest } = fillStore(data, runs);
  recordResult('Runs in the store', runs);
  recordResult('Saving a run, CPU µs', microseconds);
  recordResult('A stored run, bytes', bytes);
  for (const args of [['analyze'], ['explain', oldest.run_id], ['recommend'], ['compare', '1.7', '1.8']]) {
    timeProcess(`${args[0]} --data`, [ANALYZER_CLI, ...args, '--data', data]);
  }

  const analyzer = await startAnalyzer({ data });
  const readServerCpu = () => analyzer.metric('process_cpu_seconds_total');
  const requests = {
    'newest 100 runs': 'runs',
    'a filter that no run matches': 'runs?tool=absent',
    'count of all runs': 'count',
    'runs of a conversation': `runs?conversation_id=${oldest.conversation_id}`,
    'filter values of 30d': 'filters?from=30d',
    'an id that no run has': 'run?id=absent',
    'a run by its id': `run?id=${oldest.run_id}`,
    'a run by its trace': `run?id=${oldest.trace_id}`,
    ...Object.fromEntries(['6h', '24h', '7d', '30d'].map((age) => [`overview of ${age}`, `overview?from=${age}`])),
    'overview of 30d, one model': 'overview?from=30d&model=small',
    'overview of 30d, largest tenant': 'overview?from=30d&tenant=tenant-0',
    'overview of 30d, small tenant': 'overview?from=30d&tenant=tenant-7',
    'overview of one conversation': `overview?conversation_id=${oldest.conversation_id}`,
  };
  for (const [name, path] of Object.entries(requests)) {
    await timeWork(`API: ${name}`, readServerCpu, async () => {
      const response = await fetch(`${analyzer.url}/api/${path}`);
      if (!response.ok) throw new Error(`/api/${path} returned HTTP ${response.status}: ${await response.text()}`);
      await response.json();
    });
  }

  const browser = await launchBrowser();
  const page = await browser.newPage();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable');
  const readTotalCpu = async () => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return metrics.find((metric) => metric.name === 'ProcessTime').value + (await readServerCpu());
  };
  const views = {
    overview: '',
    'task class, 30d': 'class?task_class=class-1&from=30d',
    'run list': 'runs',
    run: `run?id=${oldest.run_id}`,
  };
  for (const [name, view] of Object.entries(views)) {
    await page.goto(`${analyzer.url}/#/${view}`);
    const reloadPage = async () => {
      await page.reload();
      await page.waitForFunction(() => document.querySelector('td'));
    };
    await reloadPage();
    await timeWork(`Page: ${name}`, readTotalCpu, reloadPage);
    const start = performance.now();
    await reloadPage();
    recordResult(`Page: ${name}, elapsed ms`, performance.now() - start);
  }
  await Promise.all([browser.close(), analyzer.stop()]);
}

for (const scale of [1, 10]) {
  const directory = mkdtempSync(join(tmpdir(), 'loopledger-bench-'));
  try {
    timeFiles(join(directory, 'traces.jsonl'), scale * BASE_SIZE.fileRuns);
    await timeStore(join(directory, 'data'), scale * BASE_SIZE.storedRuns);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

console.log('| | 1x | 10x | Ratio |\n|---|--:|--:|--:|');
for (const [name, [usual, tenfold]] of results) {
  const [small, large] = [usual, tenfold].map((value) => Math.round(value).toLocaleString('en'));
  console.log(`| ${name} | ${small} | ${large} | ${(tenfold / usual).toFixed(1)} |`);
}
