import { parentPort } from 'node:worker_threads';
import { runAgent } from './agent.ts';

await runAgent();
parentPort.postMessage('finished');
// Blocks, so that no timer runs before the thread is terminated.
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
