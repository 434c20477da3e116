// One scenario for each control, with what it must do on any framework that supports it.
import { expect } from 'vitest';
import { createScript, WRAP_UP_TEXT } from '../../examples/support/model-server.ts';
import { CANARY } from './app/tools.ts';
import type { Observation } from './harness.ts';
import { ANSWER, buildCallReply, buildReadReply, expectSuccess, readNextFile, withDelegation } from './scenarios.ts';
import type { Scenario } from './types.ts';

export interface ControlScenario extends Scenario {
  /** How the row of the support table begins, for a control that some framework lacks. */
  needs?: string;
  /** Drivers on which the scenario cannot be expressed. */
  except?: string[];
  check(seen: Observation, outcome): void;
}

export const HAND_WRITTEN = ['openai-chat', 'openai-responses', 'anthropic-messages'];
const THROWING_ENDS_RUN = ['openai-run-tools'];
const TOOL_LIMITS = 'Tool-call and effect limits';

/** A setting for a tool, under its own name and under the name that the Claude Agent SDK gives it. */
const withToolAliases = (tool: string, setting: unknown) => ({ [tool]: setting, [`mcp__app__${tool}`]: setting });

export const buildConfig = (driver: string, store: string) => ({
  mode: 'enforce',
  store,
  budget: { max_turns: 50 },
  ceilings: { tenants: { small: { max_turns: 3 } } },
  tools: {
    ...withToolAliases('delete_file', { effect: 'deletion' }),
    ...withToolAliases('search', { idempotent: !HAND_WRITTEN.includes(driver) }),
  },
});

const withBudget = (budget: object) => ({ runOptions: { budget } });
const expectBudgetStop = (resource: string, limit: number, iterations?: number) => ({
  stopReason: 'budget-exhausted',
  budget: { resource, limit },
  iterations,
});
const getRequestBodies = ({ requests }: Observation) => requests.map((request) => JSON.stringify(request.body));
const withUsage = (input: number) => async (request) => ({
  ...(await readNextFile(request)),
  usage: { input, output: 10 },
});
const LAST_TURN = 'This is your last turn';
const DEADLINE_SECONDS = 1.5;

export const CONTROLS: ControlScenario[] = [
  {
    name: 'turn limit',
    core: true,
    settings: withBudget({ max_turns: 5, soft_ceiling: 0.6, show_allowance: true }),
    script: (request) =>
      JSON.stringify(request.body).includes(LAST_TURN) ? { text: WRAP_UP_TEXT } : readNextFile(request),
    runs: [{ ...expectBudgetStop('turns', 5, 5), toolCalls: 4 }],
    check(seen, outcome) {
      const requests = getRequestBodies(seen);
      expect(requests).toHaveLength(5);
      expect(requests[1]).toContain('counting this turn: 3 turns');
      expect(requests[1]).not.toContain('consolidate');
      expect(requests[2]).toContain('consolidate');
      expect(requests[4]).toContain(LAST_TURN);
      expect(outcome).toMatchObject({
        work: { summary: WRAP_UP_TEXT, toolResults: [{}, {}, {}, {}] },
        next: { kind: 'resume' },
      });
    },
  },
  {
    name: 'tool call in the wrap-up',
    needs: TOOL_LIMITS,
    settings: withBudget({ max_turns: 3, max_tool_calls: 9 }),
    script: async (request) => ({ ...(await readNextFile(request)), defiant: true }),
    runs: [expectBudgetStop('turns', 3, 3)],
    check: ({ executed, requests }) => expect([executed.length, requests.length]).toEqual([2, 3]),
  },
  {
    name: 'no wrap-up',
    settings: withBudget({ max_turns: 3, wrap_up: false }),
    script: readNextFile,
    runs: [{ ...expectBudgetStop('turns', 3, 3), toolCalls: 3 }],
    check: ({ requests }) => expect(requests.map((request) => request.toolsAllowed)).toEqual([true, true, true]),
  },
  {
    name: 'tool limit in a parallel batch',
    needs: TOOL_LIMITS,
    settings: withBudget({ max_calls_per_tool: withToolAliases('save_report', 2) }),
    script: createScript(buildCallReply('save_report', 'alder', 'birch', 'cedar', 'elm')),
    runs: [expectBudgetStop('tool_calls', 2, 2)],
    check: ({ executed }) => expect(executed).toHaveLength(2),
  },
  {
    name: 'effect without approval',
    needs: TOOL_LIMITS,
    settings: withBudget({ effects: { deletion: { approval: true } } }),
    script: createScript(buildReadReply('alder'), buildCallReply('delete_file', 'birch'), ANSWER),
    runs: [{ stopReason: 'needs-human', iterations: 2 }],
    check({ executed }, outcome) {
      expect(executed).toHaveLength(1);
      expect(outcome.work.refusedCalls).toMatchObject([{ tool: expect.stringContaining('delete_file') }]);
    },
  },
  {
    name: 'repeat answered',
    needs: TOOL_LIMITS,
    settings: withBudget({ max_tool_calls: 9 }),
    script: createScript(buildReadReply('alder')),
    runs: [{ stopReason: 'no-progress', iterations: 6, stall: { kind: 'repeat', since_iteration: 2 } }],
    check({ executed, requests }) {
      expect(executed).toHaveLength(3);
      expect(requests[4].results.at(-1)).toMatch(new RegExp(`not run again.*holds ${CANARY}`, 's'));
    },
  },
  {
    name: 'memoised read',
    except: HAND_WRITTEN,
    script: createScript(buildCallReply('search', 'alder'), buildCallReply('search', 'alder'), ANSWER),
    runs: [expectSuccess(3, 2)],
    check({ executed, requests }) {
      expect(executed).toHaveLength(1);
      expect(requests[2].results.at(-1)).toContain('No matches.');
    },
  },
  {
    name: 'same failure twice',
    except: THROWING_ENDS_RUN,
    settings: withBudget({ ask_human_on_repeated_failure: true }),
    script: createScript(buildCallReply('broken', 'alder')),
    runs: [{ stopReason: 'needs-human', iterations: 2 }],
    check: (_, outcome) => expect(outcome.next.kind).toBe('escalate'),
  },
  {
    name: 'tenant ceiling on a checkpointed run',
    only: 'plain',
    settings: { runOptions: { id: 'job', tenant: 'small' } },
    script: readNextFile,
    runs: [expectBudgetStop('turns', 3, 3)],
    check: (_, outcome) => expect(outcome).toMatchObject({ runId: 'job', budget: { scope: 'tenant' } }),
  },
  {
    name: 'capped result',
    needs: 'Capping',
    settings: withBudget({ max_result_chars: 500 }),
    script: createScript(buildCallReply('dump', 'alder'), ANSWER),
    runs: [expectSuccess(2, 1)],
    check({ requests }) {
      expect(requests[1].results[0]).toContain('Cut at character');
      expect(requests[1].results[0].length).toBeLessThan(600);
    },
  },
  {
    name: 'token limit',
    settings: withBudget({ max_tokens: 45_000 }),
    script: withUsage(10_000),
    runs: [expectBudgetStop('tokens', 45_000, 4)],
    check: (_, outcome) => expect(outcome.spent.tokens).toBe(40_040),
  },
  {
    name: 'cost limit',
    settings: withBudget({ max_cost_usd: 0.15 }),
    script: withUsage(100_000),
    runs: [expectBudgetStop('cost', 0.15)],
    check: (_, outcome) => expect(outcome.spent.costUsd).toBeLessThanOrEqual(0.15),
  },
  {
    name: 'deadline on a hung model',
    core: true,
    settings: withBudget({ deadline_seconds: DEADLINE_SECONDS }),
    script: createScript({ fault: 'hang' }),
    runs: [expectBudgetStop('deadline', DEADLINE_SECONDS)],
    check: ({ requests }) => expect(requests.length).toBeLessThanOrEqual(1),
  },
  {
    name: 'deadline on a hung tool',
    needs: TOOL_LIMITS,
    settings: withBudget({ deadline_seconds: DEADLINE_SECONDS, max_tool_calls: 9 }),
    script: createScript(buildCallReply('hang', 'alder')),
    runs: [expectBudgetStop('deadline', DEADLINE_SECONDS)],
    check: ({ requests }) => expect(requests.length).toBeLessThanOrEqual(1),
  },
  {
    name: 'retry policy',
    except: THROWING_ENDS_RUN,
    settings: withBudget({ retry: { initial_interval_seconds: 0.01, max_attempts: 3 } }),
    script: createScript(buildCallReply('flaky', 'alder')),
    runs: [{ stopReason: 'retry-scheduled', iterations: 3, deltas: ['retry', 'retry', 'retry'] }],
    check: (_, outcome) => expect(outcome.next.notBefore).toBeGreaterThan(0),
  },
  {
    name: 'sub-agent on its parent’s allowance',
    except: HAND_WRITTEN,
    settings: withBudget({ max_turns: 6 }),
    script: withDelegation(readNextFile),
    runs: [expectBudgetStop('turns', 6, 2), { ...expectBudgetStop('turns', 6, 4), isChild: true }],
    check: ({ requests }) => expect(requests).toHaveLength(6),
  },
  {
    name: 'depth limit',
    except: HAND_WRITTEN,
    settings: withBudget({ max_depth: 0 }),
    script: withDelegation(readNextFile),
    runs: [expectSuccess(2, 1), { ...expectBudgetStop('depth', 0, 0), isChild: true }],
    check: ({ requests }) => expect(requests).toHaveLength(2),
  },
];
