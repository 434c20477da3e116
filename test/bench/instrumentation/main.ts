// ./dev bench instrumentation [PART...], where a part is a framework, `growth`, `start-up` or `heap`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createIsolatedEnvironment, REGISTER, runNode } from '../../../examples/support/child.ts';
import { serveOnLoopback } from '../../../examples/support/loopback.ts';
import { FRAMEWORKS } from './frameworks.ts';

/** The most that we may add, as a share of what the peer adds. */
const TARGET_RATIO = 0.5;
const SIZES = [
  { turns: 5, promptKb: 0 },
  { turns: 30, promptKb: 0 },
  { turns: 200, promptKb: 0 },
  { turns: 5, promptKb: 200 },
  { turns: 30, promptKb: 200 },
];
/** Fewer rounds where they are costly, and the differences are large. `cpuSeconds` is for all variants together. */
const ROUNDS = { minCount: 3, maxCount: 21, cpuSeconds: 8 };
/** Agents run in services that live long, so each variant is measured once the compiler has done its work. */
const WARM_UP = { turns: 30_000, cpuSeconds: 35 };
/** A round holds enough runs to cost the bare framework this much, and so to hold a fair share of collections. */
const ROUND_CPU_MICROSECONDS = 50_000;

const computeMedian = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sumCpu = (sample: { cpu: number }[]) => sample.reduce((sum, { cpu }) => sum + cpu, 0);
const roundTo = (value: number, digits = 0) => Number(value.toFixed(digits));

let exportedBytes = 0;
const sink = await serveOnLoopback(async (request, response) => {
  for await (const chunk of request) exportedBytes += chunk.length;
  response.end();
});
const env = { OTEL_EXPORTER_OTLP_ENDPOINT: sink.url };

/** The variables of each variant that loads our instrumentation. */
const OUR_VARIANTS = {
  ours: {},
  // A limit that no run reaches, so that each turn pays for its decision.
  enforce: { LOOPLEDGER_MODE: 'enforce', LOOPLEDGER_MAX_TURNS: '1000' },
  // Each span is exported twice: by the app's SDK, and as a copy by our export thread.
  endpoint: { LOOPLEDGER_ENDPOINT: sink.url },
};
const VARIANTS = ['bare', 'peer', ...Object.keys(OUR_VARIANTS)];

async function startApp(framework: string, variant: string) {
  const child = fork(join(import.meta.dirname, 'app.ts'), [framework, variant], {
    cwd: import.meta.dirname,
    env: {
      ...createIsolatedEnvironment(tmpdir()),
      ...env,
      OTEL_EXPORTER_OTLP_TIMEOUT: '120000',
      ...OUR_VARIANTS[variant],
    },
    // Each app is idle while the others run, and V8 would then shrink the heap of some but not of others.
    execArgv: [...process.execArgv, '--no-memory-reducer', ...(variant in OUR_VARIANTS ? REGISTER : [])],
  });
  child.on('exit', (code) => code && process.exit(code));
  const [startUpMicroseconds] = await once(child, 'message');
  async function measure(turns: number, runs: number, promptKb: number) {
    exportedBytes = 0;
    child.send({ turns, promptKb, runs });
    const [cpu] = await once(child, 'message');
    return { cpu: cpu / turns / runs, bytes: exportedBytes / turns / runs };
  }
  return { startUpMicroseconds, measure, stop: () => child.kill() };
}

/** The variants take turns, so that whatever else the machine is doing falls on all alike. */
async function compareWithPeer(framework: string) {
  const apps = [];
  for (const variant of VARIANTS) apps.push(await startApp(framework, variant));
  let roundCount = 0;
  async function measureVariants(turns: number, runs: number, promptKb = 0) {
    const sample = [];
    const firstIndex = roundCount++;
    for (let offset = 0; offset < apps.length; offset++) {
      const index = (firstIndex + offset) % apps.length;
      sample[index] = await apps[index].measure(turns, runs, promptKb);
    }
    return sample;
  }
  for (let turns = 0, cpu = 0; turns < WARM_UP.turns && cpu < WARM_UP.cpuSeconds * 1e6; turns += 500) {
    cpu += 500 * sumCpu(await measureVariants(5, 100));
  }
  const rows = [];
  for (const { turns, promptKb } of SIZES) {
    const trialRunCount = Math.ceil(50 / turns);
    const trial = await measureVariants(turns, trialRunCount, promptKb);
    const runs = Math.max(trialRunCount, Math.ceil(ROUND_CPU_MICROSECONDS / trial[0].cpu / turns));
    // The trial is a round too, if it has a round's size.
    const samples = runs <= trialRunCount ? [trial] : [];
    const roundSeconds = (sumCpu(trial) * turns * runs) / 1e6;
    const rounds = Math.max(ROUNDS.minCount, Math.min(ROUNDS.maxCount, ROUNDS.cpuSeconds / roundSeconds));
    while (samples.length < rounds) samples.push(await measureVariants(turns, runs, promptKb));
    const getOverhead = (variant: string, metric: string) =>
      computeMedian(samples.map((sample) => sample[VARIANTS.indexOf(variant)][metric] - sample[0][metric]));
    if (getOverhead('peer', 'bytes') <= 0 || getOverhead('ours', 'bytes') <= 0) {
      throw new Error(`${framework}: expected both instrumentations to export spans at ${turns} turns`);
    }
    const ratio = getOverhead('ours', 'cpu') / getOverhead('peer', 'cpu');
    rows.push({
      turns,
      'prompt, KB': promptKb,
      'bare, µs': roundTo(computeMedian(samples.map(([bare]) => bare.cpu))),
      'we add, µs': roundTo(getOverhead('ours', 'cpu')),
      'peer adds, µs': roundTo(getOverhead('peer', 'cpu')),
      ratio: roundTo(ratio, 2),
      target: `${TARGET_RATIO}: ${ratio <= TARGET_RATIO ? 'met' : 'missed'}`,
      'enforcing, µs': roundTo(getOverhead('enforce', 'cpu')),
      'with endpoint, µs': roundTo(getOverhead('endpoint', 'cpu')),
      'we add, bytes': roundTo(getOverhead('ours', 'bytes')),
      'peer adds, bytes': roundTo(getOverhead('peer', 'bytes')),
    });
  }
  for (const app of apps) app.stop();
  console.log(`${framework} against ${FRAMEWORKS[framework].peer}: CPU time and exported bytes per turn`);
  console.table(rows);
}

async function measureStartUp() {
  const rows = {};
  for (const framework of Object.keys(FRAMEWORKS)) {
    const variants = ['bare', 'ours', 'peer'];
    const minTimesMs = variants.map(() => Number.POSITIVE_INFINITY);
    for (let count = 0; count < 5; count++) {
      for (const [index, variant] of variants.entries()) {
        const app = await startApp(framework, variant);
        app.stop();
        minTimesMs[index] = Math.min(minTimesMs[index], app.startUpMicroseconds / 1000);
      }
    }
    const [bare, ours, peer] = minTimesMs;
    rows[framework] = {
      'bare, ms': roundTo(bare),
      'we add, ms': roundTo(ours - bare),
      'peer adds, ms': roundTo(peer - bare),
    };
  }
  console.log('CPU time until the agent can run');
  console.table(rows);
}

async function runAlone(part: string, title: string) {
  const args = ['--expose-gc', ...REGISTER, join(import.meta.dirname, 'alone.ts'), part];
  const { code, stdout, stderr } = await runNode(args, { env, timeoutMs: 1_800_000 });
  if (code !== 0 || stderr) throw new Error(stderr);
  console.log(title);
  console.table(JSON.parse(stdout));
}

const PARTS = {
  ...Object.fromEntries(Object.keys(FRAMEWORKS).map((framework) => [framework, () => compareWithPeer(framework)])),
  growth: () => runAlone('growth', 'The manual API with no framework: CPU time per turn, export included'),
  'start-up': measureStartUp,
  heap: () => runAlone('heap', 'Two-turn AI SDK runs: memory after a collection'),
};

const requestedParts = process.argv.slice(2);
const unknown = requestedParts.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`There is no part named "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`);
for (const part of requestedParts.length > 0 ? requestedParts : Object.keys(PARTS)) await PARTS[part]();
await sink.close();
