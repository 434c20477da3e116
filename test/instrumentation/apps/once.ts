import { runAgent } from './agent.ts';

await runAgent();
