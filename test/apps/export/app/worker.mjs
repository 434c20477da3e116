import { isMainThread, parentPort, Worker } from 'node:worker_threads';

if (isMainThread) {
  const worker = new Worker(new URL(import.meta.url));
  worker.once('message', (answer) => worker.terminate().then(() => console.log(answer)));
} else {
  const { runAgent } = await import('./agents/openai-loop.mjs');
  parentPort.postMessage(await runAgent());
  // Keeps the thread alive, as a pool does.
  parentPort.on('message', () => {});
}
