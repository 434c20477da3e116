import { createScript, type Reply, type Script } from '../../examples/support/model-server.ts';
import { CANARY } from './app/tools.ts';
import type { Scenario } from './types.ts';

const FILES = ['alder', 'birch', 'cedar', 'elm', 'fir', 'hazel', 'larch', 'maple', 'oak', 'pine', 'rowan', 'yew'];
const COPIES = 4;

export const ANSWER: Reply = { text: `It was ${CANARY} all along.` };

/** A turn that calls one tool, once for each file. */
export function buildCallReply(tool: string, ...files: string[]): Reply {
  return { calls: files.map((file) => ({ tool, args: { path: `${CANARY}/${file}` } })) };
}
export const buildReadReply = (...files: string[]): Reply => buildCallReply('read_file', ...files);

/** Learns something new on every turn, and never answers. */
export const readNextFile: Script = ({ turn }) => buildReadReply(FILES[turn - 1]);

/** The parent hands the work to an agent that follows `script`, then answers. */
export function withDelegation(script: Script, handOver = buildCallReply('delegate', 'alder')): Script {
  return (request) => (request.prompt.endsWith('(delegated)') ? script : createScript(handOver, ANSWER))(request);
}

/** Copy n reads n files. No copy gets its first reply until all have asked, so they do overlap. */
function createOverlappingScript(callId?: string): Script {
  let waiting: (() => void)[] = [];
  return async ({ prompt, turn }) => {
    if (turn === 1) {
      const { promise, resolve } = Promise.withResolvers<void>();
      if (waiting.push(resolve) === COPIES) {
        for (const release of waiting) release();
        waiting = [];
      }
      await promise;
    }
    const copy = Number(prompt.split('#')[1]);
    if (turn > copy) return ANSWER;
    return {
      calls: [{ ...buildReadReply(`${FILES[copy]}/${FILES[turn]}`).calls[0], id: callId && `${callId}_${turn}` }],
    };
  };
}
const overlappingRuns = Array.from({ length: COPIES }, (_, n) => expectSuccess(n + 2, n + 1));

export function expectSuccess(iterations: number, toolCalls: number) {
  return { stopReason: 'success', iterations, toolCalls };
}

export function expectCapped(limit: number) {
  return { stopReason: 'budget-exhausted', iterations: limit, toolCalls: limit, budget: { resource: 'turns', limit } };
}

const repeating = { kind: 'repeat', since_iteration: 2 };

/** A cap that no adapter reads is learned for each task class, so runs with a lower one need a class of their own. */
const LOW_CAP = { maxTurns: 3, runOptions: { taskClass: 'low-cap' } };

export const SCENARIOS: Scenario[] = [
  {
    name: 'answer after tools',
    core: true,
    script: createScript(buildReadReply('alder'), buildReadReply('birch'), ANSWER),
    runs: [{ ...expectSuccess(3, 2), failedToolCalls: 0, deltas: ['evidence-change', 'evidence-change'] }],
  },
  { name: 'answer at once', script: createScript(ANSWER), runs: [expectSuccess(1, 0)] },
  {
    name: 'parallel tools',
    script: createScript(buildReadReply('alder', 'birch', 'cedar'), ANSWER),
    runs: [expectSuccess(2, 3)],
  },
  {
    name: 'tool error',
    script: createScript(buildCallReply('broken', 'alder'), buildReadReply('birch'), ANSWER),
    runs: [{ ...expectSuccess(3, 2), failedToolCalls: 1 }],
  },
  {
    name: 'model error',
    core: true,
    script: createScript(buildReadReply('alder'), { status: 400 }),
    runs: [{ stopReason: 'error', iterations: 2, toolCalls: 1 }],
  },
  {
    name: 'transport retry',
    script: ({ turn, attempt }) => (turn === 1 ? buildReadReply('alder') : attempt === 1 ? { status: 500 } : ANSWER),
    runs: [expectSuccess(2, 1)],
  },
  {
    name: 'broken stream',
    only: 'streaming',
    script: createScript(buildReadReply('alder'), { fault: 'drop' }),
    runs: [{ stopReason: 'error', iterations: 2, toolCalls: 1 }],
  },
  {
    name: 'answer cut off',
    script: createScript(buildReadReply('alder'), { ...ANSWER, finish: 'length' }),
    runs: [{ stopReason: 'budget-exhausted', iterations: 2, toolCalls: 1, budget: { resource: 'tokens' } }],
  },
  {
    name: 'provider refusal',
    script: createScript(buildReadReply('alder'), { text: 'I cannot help with that.', finish: 'refusal' }),
    runs: [{ stopReason: 'policy-blocked', iterations: 2, toolCalls: 1 }],
  },
  {
    name: 'abort during a model call',
    settings: { abortWhenHung: true },
    script: createScript(buildReadReply('alder'), { fault: 'hang' }),
    runs: [{ stopReason: 'cancelled', iterations: 2, toolCalls: 1 }],
  },
  {
    name: 'abort during a tool',
    script: createScript(buildReadReply('alder'), buildCallReply('interrupt', 'birch'), { fault: 'hang' }),
    runs: [{ stopReason: 'cancelled', toolCalls: 2 }],
  },
  { name: 'cap', core: true, settings: LOW_CAP, script: readNextFile, runs: [expectCapped(3)] },
  {
    name: 'answer on the last allowed turn',
    settings: { maxTurns: 3 },
    script: createScript(buildReadReply('alder'), buildReadReply('birch'), ANSWER),
    runs: [expectSuccess(3, 2)],
  },
  {
    name: 'stall until the cap',
    settings: { maxTurns: 7 },
    script: createScript(buildReadReply('alder')),
    runs: [{ ...expectCapped(7), stall: repeating, deltas: ['evidence-change', 'no-progress', 'no-progress'] }],
  },
  {
    name: 'stall, then recovery',
    script: createScript(...Array(6).fill(buildReadReply('alder')), buildReadReply('birch'), ANSWER),
    runs: [{ ...expectSuccess(8, 7), stall: repeating }],
  },
  {
    name: 'stop condition',
    settings: { stopAfterTool: 'save_report' },
    script: createScript(buildReadReply('alder'), buildCallReply('save_report', 'birch'), ANSWER),
    runs: [expectSuccess(2, 2)],
  },
  {
    name: 'final-answer tool',
    settings: { finalTool: 'final_answer' },
    script: createScript(buildReadReply('alder'), buildCallReply('final_answer', 'birch'), ANSWER),
    runs: [expectSuccess(2, 2)],
  },
  {
    name: 'approval',
    settings: { approvalTool: 'delete_file' },
    script: createScript(buildReadReply('alder'), buildCallReply('delete_file', 'birch'), ANSWER),
    runs: [{ stopReason: 'needs-human', iterations: 2 }],
  },
  {
    name: 'guardrail',
    settings: { forbiddenTool: 'delete_file' },
    script: createScript(buildReadReply('alder'), buildCallReply('delete_file', 'birch'), ANSWER),
    runs: [{ stopReason: 'policy-blocked' }],
  },
  {
    name: 'sub-agent',
    script: withDelegation(createScript(buildReadReply('birch'), buildReadReply('cedar'), ANSWER)),
    runs: [expectSuccess(2, 1), { ...expectSuccess(3, 2), isChild: true }],
  },
  {
    name: 'sub-agent at its cap',
    settings: { delegated: LOW_CAP },
    script: withDelegation(readNextFile),
    runs: [expectSuccess(2, 1), { ...expectCapped(3), isChild: true }],
  },
  { name: 'many runs at once', settings: { copies: COPIES }, script: createOverlappingScript(), runs: overlappingRuns },
  {
    name: 'reused call ids',
    settings: { copies: COPIES },
    script: createOverlappingScript('call'),
    runs: overlappingRuns,
  },
];
