import type { Driver } from '../types.ts';
import latest from './openai-agents.ts';
import { getAgentsPackages } from './support/pinned-packages.ts';

export default {
  ...latest,
  packages: getAgentsPackages('0.1.11'),
  cannot: {
    guardrail: 'Agents 0.1 has no tool guardrails.',
    'unknown tool': 'In Agents 0.1 an unknown tool ends the run.',
    "the framework's own retry": 'Agents 0.1 has no retry policy.',
    'stream abandoned halfway': 'Agents 0.1 waits for the hung request, so the run never completes.',
    'error handler': 'Agents 0.1 has no error handlers.',
  },
} satisfies Driver;
