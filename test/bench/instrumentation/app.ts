// One framework under one instrumentation. Each message asks for some runs, and is answered with their CPU time.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { context, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { FRAMEWORKS } from './frameworks.ts';
import { ANSWER, beginRun, createPrompt } from './workload.ts';

const [name, variant] = process.argv.slice(2);
/** Of all threads: the compiler's, the collector's and our export thread. */
const getCpuMicroseconds = () => process.cpuUsage().user + process.cpuUsage().system;

const exporter = new OTLPTraceExporter();
// A queue that drops nothing, so that every variant pays for all of its spans.
const processor = new BatchSpanProcessor({ exporter, maxQueueSize: 1e6 });
const provider = new TracerProvider({ spanProcessors: [processor] });
trace.setGlobalTracerProvider(provider);
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const framework = FRAMEWORKS[name];
const runAgent = await framework.load(variant === 'peer' ? await framework.createPeerOptions?.() : undefined);
if (variant === 'peer') await framework.instrumentPeer?.();
const flushExportThread = process.env.LOOPLEDGER_ENDPOINT && (await import('@loopledger/instrumentation')).flush;

let reportedMicroseconds = 0;
/** Since the previous report, so that work which a thread does between two messages counts too. */
function reportCpuTime(): void {
  const previous = reportedMicroseconds;
  reportedMicroseconds = getCpuMicroseconds();
  process.send(reportedMicroseconds - previous);
}

process.on('message', async ({ turns, promptKb, runs }) => {
  const prompt = createPrompt(promptKb);
  for (let run = 0; run < runs; run++) {
    beginRun(turns);
    if ((await runAgent(prompt)) !== ANSWER) throw new Error(`The ${name} agent did not answer.`);
    await yieldToEventLoop();
  }
  await provider.forceFlush();
  await exporter.forceFlush();
  if (flushExportThread) await flushExportThread();
  reportCpuTime();
});
reportCpuTime();
