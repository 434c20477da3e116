import { createScript } from '../../../../examples/support/model-server.ts';
import { ANSWER } from '../../scenarios.ts';
import type { Answer, Driver, Task } from '../../types.ts';

export interface Call {
  id: string;
  name: string;
  args: { path: string };
}

export interface Result {
  id: string;
  content: string;
  failed: boolean;
}

/** Sends the previous turn's results, and gives the model's next turn. */
export type CallModel = (results: Result[]) => Promise<Answer & { calls: Call[] }>;

/** The loop that people write around a bare client. */
export async function runHandWrittenLoop(task: Task, callModel: CallModel): Promise<Answer> {
  let results: Result[] = [];
  for (let turn = 1; turn <= (task.maxTurns ?? 20); turn++) {
    const { calls, ...answer } = await callModel(results);
    if (calls.length === 0 || calls.some((call) => call.name === task.finalTool)) return answer;
    results = await Promise.all(calls.map((call) => executeTool(task, call)));
    if (calls.some((call) => call.name === task.stopAfterTool)) return answer;
  }
  return { text: null };
}

function executeTool({ tools }: Task, { id, name, args }: Call): Promise<Result> {
  return tools
    .find((tool) => tool.name === name)
    .execute(args)
    .then(
      (content) => ({ id, content, failed: false }),
      (error) => ({ id, content: `Error: ${error.message}`, failed: true }),
    );
}

const INFERRED_CAP = { budget: { resource: 'turns', limit: undefined } };
const UNSEEN_CAP = "The cap is in the app's code, so the budget stop is inferred and has no limit.";
const UNSEEN_EXIT = 'No request shows why the app left its loop after the first call of a tool.';
const UNSEEN_TOOL = 'The client cannot see which tool started an agent.';

export const NO_ERROR_FLAG = {
  because: 'The API has no way to mark a result as an error.',
  runs: [{ failedToolCalls: 0 }],
};

/** What holds for every loop around a bare client. */
export const HAND_WRITTEN = {
  cannot: {
    approval: 'A bare client has no approvals.',
    guardrail: 'A bare client has no guardrails.',
  },
  differs: {
    cap: { because: UNSEEN_CAP, runs: [INFERRED_CAP] },
    'stall until the cap': { because: UNSEEN_CAP, runs: [INFERRED_CAP] },
    'stop condition': { because: UNSEEN_EXIT, runs: [{ stopReason: 'unknown' }] },
    'sub-agent': { because: UNSEEN_TOOL, runs: [{}, { isChild: false }] },
    'sub-agent at its cap': { because: UNSEEN_TOOL, runs: [{}, { ...INFERRED_CAP, isChild: false }] },
  },
  scenarios: [{ name: 'lone model call', settings: { variant: 'no tools' }, script: createScript(ANSWER), runs: [] }],
} satisfies Partial<Driver>;
