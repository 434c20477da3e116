// Sends the same load to `serve` and to a real Collector. `./dev bench analyzer [LOAD...]` runs some loads alone.
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../../examples/support/analyzer.ts';
import { serveOnLoopback } from '../../../examples/support/loopback.ts';
import { buildRequests, LOADS, type Load, type Requests } from './loads.ts';
import { type Producer, type Recording, recordSpans } from './record.ts';
import { measureRunLength, RUN_LENGTH_LOADS } from './run-length.ts';
import { sendAll } from './send.ts';
import { measureStartUp } from './start-up.ts';
import {
  readCpuSeconds,
  readPeakMegabytes,
  startServe,
  startSpanMetrics,
  type Target,
  WAIT_SECONDS,
} from './targets.ts';

const SENDER_COUNT = 4;
const REPETITION_COUNT = 3;
const WARM_UP_SHARE = 0.25;
const START_UP_RUN_COUNTS = [0, 10_000, 100_000];
const OVERLOAD_RUNS = { short: 300_000, 'content-ai-sdk': 60_000, 'forward-content': 30_000 };

const sink = await serveOnLoopback((request, response) => finished(request.resume()).then(() => void response.end()));
const getNextHop = ({ forward }: Load) => forward && { url: sink.url, hold: forward };

const recordings = new Map<Producer, Recording>();
async function buildLoadRequests(load: Load): Promise<Requests> {
  if (!recordings.has(load.producer)) recordings.set(load.producer, await recordSpans(load.producer));
  return buildRequests(load, recordings.get(load.producer) as Recording);
}

/** The targets get their load one after another, and wait out the grace period together. */
async function measureCpuSeconds(
  targets: Target[],
  load: Load,
  bodies: Buffer[],
  sent: Omit<Requests, 'bodies'>,
): Promise<number[]> {
  const cpuSeconds: Promise<number>[] = [];
  for (const target of targets) {
    const before = readCpuSeconds(target.pid);
    await sendAll(target, bodies, load.transport, SENDER_COUNT);
    const settled = sleep(WAIT_SECONDS * 1000).then(() => waitFor(() => target.hasFinished(sent)));
    cpuSeconds.push(settled.then(() => readCpuSeconds(target.pid) - before));
  }
  return Promise.all(cpuSeconds);
}

/** The spans per CPU-second of `serve` and the two Collectors, and then the peak megabytes of the first two. */
async function measureTargets(load: Load, warmUp: Requests, { bodies, spans, runs }: Requests): Promise<number[]> {
  const nextHop = getNextHop(load);
  const targets = [
    await startServe(nextHop),
    await startSpanMetrics(true, nextHop),
    await startSpanMetrics(false, nextHop),
  ];
  try {
    await measureCpuSeconds(targets, load, warmUp.bodies, warmUp);
    const seconds = await measureCpuSeconds(targets, load, bodies, {
      spans: warmUp.spans + spans,
      runs: warmUp.runs + runs,
    });
    return [...seconds.map((cpu) => spans / cpu), ...targets.slice(0, 2).map(({ pid }) => readPeakMegabytes(pid))];
  } finally {
    await Promise.all(targets.map((target) => target.stop()));
  }
}

/** Each cell is the median of its own values, so a ratio is always of two rates from one repetition. */
async function compareTargets(load: Load): Promise<string[]> {
  const warmUp = await buildLoadRequests({ ...load, runs: load.runs * WARM_UP_SHARE });
  const requests = await buildLoadRequests(load);
  const results: number[][] = [];
  while (results.length < REPETITION_COUNT) results.push(await measureTargets(load, warmUp, requests));
  const sortValues = (select: (result: number[]) => number) => results.map(select).sort((a, b) => a - b);
  const getMedian = (select: (result: number[]) => number) => sortValues(select)[REPETITION_COUNT >> 1];
  const ratios = sortValues(([serve, grouped]) => serve / grouped).map((ratio) => ratio.toFixed(2));
  return [
    load.name,
    ...[0, 1].map((index) => `${Math.round(getMedian((result) => result[index]) / 1000)}k`),
    `${ratios[REPETITION_COUNT >> 1]}x (${ratios[0]} to ${ratios.at(-1)})`,
    `${getMedian(([serve, , alone]) => serve / alone).toFixed(2)}x`,
    ...[3, 4].map((index) => getMedian((result) => result[index]).toFixed(0)),
  ];
}

/** Senders that do not wait for each other offer far more than the server can take, for longer than its grace. */
async function measureOverload(name: string, runCount: number): Promise<string> {
  const senderCount = 400;
  const load = LOADS.find((each) => each.name === name) as Load;
  const { bodies, spans, runs } = await buildLoadRequests({ ...load, runs: runCount, open: 10_000 });
  const target = await startServe(getNextHop(load));
  try {
    const refusalCount = await sendAll(target, bodies, 'protobuf', senderCount);
    await waitFor(() => target.hasFinished({ spans, runs }));
    const peak = readPeakMegabytes(target.pid).toFixed(0);
    return `Overload with ${name}: ${senderCount} senders, ${spans} spans, ${refusalCount} requests refused and retried, none lost; peak ${peak} MB`;
  } finally {
    await target.stop();
  }
}

const known = [...LOADS.map((load) => load.name), ...Object.keys(RUN_LENGTH_LOADS), 'start-up', 'overload'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
if (chosen.some((name) => !known.includes(name))) throw new Error(`the loads are: ${known.join(', ')}`);

const printRow = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
const columns = ['Load', 'serve', 'Collector', 'Ratio', 'To span metrics alone', 'serve, MB', 'Collector, MB'];
console.log(`Spans per CPU-second and peak memory, as medians of ${REPETITION_COUNT} repetitions\n`);
printRow(columns);
printRow(columns.map(() => '---'));
for (const load of LOADS) if (chosen.includes(load.name)) printRow(await compareTargets(load));
for (const [name, load] of Object.entries(RUN_LENGTH_LOADS)) {
  if (!chosen.includes(name)) continue;
  console.log();
  // The first is the warm-up.
  await measureRunLength(load, load.usualTurnCount);
  for (const turnCount of [load.usualTurnCount, 10 * load.usualTurnCount]) {
    const { perTurn, perItem } = await measureRunLength(load, turnCount);
    console.log(
      `${name}, ${turnCount} turns: ${perTurn.toFixed(0)} µs a turn, ${perItem.toFixed(1)} µs a span or record`,
    );
  }
}
if (chosen.includes('start-up')) {
  console.log();
  for (const runs of START_UP_RUN_COUNTS) {
    const { bodies } = await buildLoadRequests({ ...LOADS[0], runs });
    console.log(`Start-up with ${runs} unfinished runs: ${(await measureStartUp(bodies)).toFixed(0)} ms of CPU time`);
  }
}
if (chosen.includes('overload')) {
  console.log();
  for (const [name, runs] of Object.entries(OVERLOAD_RUNS)) console.log(await measureOverload(name, runs));
}
await sink.close();
