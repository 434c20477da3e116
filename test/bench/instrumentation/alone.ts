// Under `register` with no SDK in the app: `heap` prints the heap as runs add up, `growth` the CPU per turn.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { flush, runLoop } from '@loopledger/instrumentation';
import { FRAMEWORKS } from './frameworks.ts';
import { beginRun, createNextCall, createPrompt, readDocument, TOOL } from './workload.ts';

const MEGABYTE = 2 ** 20;
const TURNS_PER_SIZE = 30_000;

async function measureHeap() {
  const runAgent = await FRAMEWORKS['ai-sdk'].load();
  const rows = [];
  for (let run = 1; run <= 100_000; run++) {
    beginRun(2);
    await runAgent(createPrompt(0));
    await yieldToEventLoop();
    if (run !== 1000 && run % 25_000 !== 0) continue;
    await flush();
    globalThis.gc();
    const { heapUsed, rss } = process.memoryUsage();
    rows.push({ runs: run, 'heap, MB': +(heapUsed / MEGABYTE).toFixed(1), 'resident, MB': Math.round(rss / MEGABYTE) });
  }
  return rows;
}

async function measureGrowth() {
  const callModel = async () => {
    const call = createNextCall();
    return { calls: call ? [{ id: call.id, tool: TOOL.name, arguments: call.args }] : [] };
  };
  async function runAgent(run) {
    for (;;) {
      const [call] = (await run.model({ model: 'gpt-4o-mini' }, callModel)).calls;
      if (!call) return;
      await run.tool(call, () => readDocument(call.arguments));
    }
  }
  const rows = [];
  // The first size only warms up.
  for (const turns of [30, 5, 30, 200, 2000, TURNS_PER_SIZE]) {
    const before = process.cpuUsage();
    for (let done = 0; done < TURNS_PER_SIZE; done += turns) {
      beginRun(turns);
      await runLoop({ name: 'clerk' }, runAgent);
      await yieldToEventLoop();
    }
    await flush();
    const { user, system } = process.cpuUsage(before);
    rows.push({ turns, 'µs per turn': Math.round((user + system) / TURNS_PER_SIZE) });
  }
  return rows.slice(1);
}

console.log(JSON.stringify(await { heap: measureHeap, growth: measureGrowth }[process.argv[2]]()));
