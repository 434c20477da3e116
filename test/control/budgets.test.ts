import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import {
  ANSWER,
  buildCall,
  createEnforceConfig,
  createScript,
  readNextPage,
  runAgent,
  SUMMARY,
} from './support/agent.ts';
import { getSpans, withFakeClock } from './support/in-process.ts';

const warned = vi.spyOn(console, 'warn').mockImplementation(() => {});
const hang = () => new Promise(() => {});

describe('a turn limit', () => {
  it('holds the last turn back for a wrap-up, which is not an answer', async () => {
    const { outcome, turns } = await runAgent(readNextPage, { config: createEnforceConfig({ max_turns: 4 }) });
    expect(turns.map((turn) => turn.withoutTools)).toEqual([false, false, false, true]);
    expect(turns[3].instructions).toContain('its limit of 4 turns');
    expect(outcome).not.toHaveProperty('answer');
    expect(outcome).toMatchObject({
      status: 'stopped',
      stopReason: 'budget-exhausted',
      budget: { resource: 'turns', limit: 4, spent: 4, scope: 'run' },
      spent: { turns: 4, toolCalls: 3, toolCallsByTool: { read_page: 3 }, tokens: 440 },
      work: { summary: SUMMARY, toolResults: [{ iteration: 1 }, { iteration: 2 }, { result: 'Page 3 is about d.' }] },
      next: { kind: 'resume' },
    });
    expect(getSpans(outcome).run).toMatchObject({ 'loop.stop_reason': 'budget-exhausted', 'loop.enforced': true });
  });

  it('spends every turn on work when the wrap-up is off', async () => {
    const { outcome, executed } = await runAgent(readNextPage, {
      config: createEnforceConfig({ max_turns: 4, wrap_up: false }),
    });
    expect(executed).toHaveLength(4);
    expect(outcome.ledger.map((entry) => entry.stopReason)).toEqual([
      'continue',
      'continue',
      'continue',
      'budget-exhausted',
    ]);
  });

  it('tells the model to consolidate at the soft ceiling, and not before', async () => {
    const { turns } = await runAgent(readNextPage, {
      config: createEnforceConfig({ max_turns: 10, soft_ceiling: 0.7 }),
    });
    const notifiedTurns = turns.flatMap((turn, index) =>
      turn.instructions?.includes('consolidate') ? [index + 1] : [],
    );
    expect(notifiedTurns).toEqual([7, 8, 9]);
  });

  it('can show the model what is left', async () => {
    const config = createEnforceConfig({ max_turns: 10, max_calls_per_tool: { read_page: 5 }, show_allowance: true });
    const { turns } = await runAgent(createScript(readNextPage(1)), { config });
    expect(turns[1].instructions).toBe('Left for this run, counting this turn: 8 turns, 4 read_page tool calls.');
  });

  it('takes the run’s own budget over its task class’s, and that over the top level', async () => {
    const config = createEnforceConfig({ max_turns: 2 }, { task_classes: { long: { budget: { max_turns: 3 } } } });
    const countTurns = async (options) => (await runAgent(readNextPage, { config, ...options })).turns.length;
    expect(await countTurns({})).toBe(2);
    expect(await countTurns({ taskClass: 'long' })).toBe(3);
    expect(await countTurns({ taskClass: 'long', budget: { max_turns: 5 } })).toBe(5);
  });

  it('only records what it would have done when observing', async () => {
    const script = createScript(...[1, 2, 3, 4].map(readNextPage));
    const { outcome, turns } = await runAgent(script, { config: { budget: { max_turns: 3 } } });
    expect(outcome).toMatchObject({ status: 'completed', answer: ANSWER });
    expect(turns.filter((turn) => turn.instructions || turn.withoutTools)).toEqual([]);
    const { iterations, run } = getSpans(outcome);
    expect(iterations.slice(0, 3).map((span) => span['loop.allowed_next'])).toEqual([true, false, false]);
    expect(iterations[1]).toMatchObject({ 'loop.budget.resource': 'turns', 'loop.stop_reason': 'continue' });
    expect(run).toMatchObject({ 'loop.stop_reason': 'success', 'loop.enforced': false });
  });
});

describe('limits on tool calls', () => {
  const batch = createScript([1, 2, 3, 4].map((page) => buildCall('pay', { page })));
  const tools = { tools: { pay: { effect: 'payment' } } };

  it.each([
    [{ max_tool_calls: 2 }, { resource: 'tool_calls' }],
    [{ max_calls_per_tool: { pay: 2 } }, { resource: 'tool_calls', name: 'pay' }],
    [{ effects: { payment: { max: 2 } } }, { resource: 'effects', name: 'payment' }],
  ])('hold within a parallel batch: %j', async (budget, stop) => {
    const { outcome, executed, shown } = await runAgent(batch, { config: createEnforceConfig(budget, tools) });
    expect(executed).toHaveLength(2);
    expect(shown.filter((text) => text.includes('was not run'))).toHaveLength(2);
    expect(outcome).toMatchObject({ budget: { ...stop, limit: 2, spent: 2 }, work: { summary: SUMMARY } });
  });

  it.each([{ max_calls_per_tool: { pay: 2 } }, { effects: { payment: { max: 2 } } }])(
    'bind an MCP tool by its bare name: %j',
    async (budget) => {
      const calls = [1, 2, 3].map((invoice) => ({ tool: 'mcp__bank__pay', arguments: { invoice } }));
      const { executed } = await runAgent(createScript(calls), { config: createEnforceConfig(budget, tools) });
      expect(executed).toHaveLength(2);
    },
  );

  it('let a run that spends exactly its limit answer', async () => {
    const { outcome } = await runAgent(batch, { config: createEnforceConfig({ max_tool_calls: 4 }) });
    expect(outcome.status).toBe('completed');
  });

  it('run every call when observing', async () => {
    const { outcome, executed } = await runAgent(batch, { config: { budget: { max_tool_calls: 2 } } });
    expect(executed).toHaveLength(4);
    expect(getSpans(outcome).iterations[0]).toMatchObject({ 'loop.allowed_next': false, 'loop.budget.limit': 2 });
  });

  it.each([
    ['nobody to ask', undefined, 'needs-human', 0],
    ['a denial', async () => false, 'policy-blocked', 0],
    ['approval', async ({ effect, tool }) => effect === 'payment' && tool === 'pay', 'success', 4],
    ['an approver that throws', () => Promise.reject(new Error('offline')), 'error', 0],
  ])('gate an effect by approval: %s', async (_, approve, stopReason, calls) => {
    const config = createEnforceConfig({ effects: { payment: { approval: true } } }, tools);
    const { outcome, executed } = await runAgent(batch, { config, approve });
    expect([outcome.stopReason, executed.length]).toEqual([stopReason, calls]);
  });

  it('hand back the call that awaits approval', async () => {
    const config = createEnforceConfig({ effects: { payment: { approval: true } } }, tools);
    const { outcome } = await runAgent(createScript([buildCall('pay', { invoice: 7 })]), { config });
    expect(outcome).toMatchObject({
      next: { kind: 'escalate' },
      work: { refusedCalls: [{ tool: 'pay', arguments: { invoice: 7 } }] },
    });
  });

  it('reject an effect class that no tool has', async () => {
    const config = createEnforceConfig({ effects: { paymnet: { max: 1 } } }, tools);
    await expect(runAgent(batch, { config })).rejects.toThrow('budget.effects.paymnet');
  });
});

describe('token and cost limits', () => {
  it('stop before the call that would pass the limit, however the transcript grows', async () => {
    const sizes = fc.record({
      limit: fc.integer({ min: 3000, max: 40_000 }),
      start: fc.integer({ min: 100, max: 900 }),
      output: fc.integer({ min: 10, max: 100 }),
    });
    const property = fc.asyncProperty(sizes, async ({ limit, start, output }) => {
      const usage = (turn) => ({ inputTokens: start + (turn - 1) * (output + 5), outputTokens: output });
      const { outcome } = await runAgent(readNextPage, { config: createEnforceConfig({ max_tokens: limit }), usage });
      expect(outcome).toMatchObject({ budget: { resource: 'tokens' }, work: { summary: SUMMARY } });
      expect(outcome.spent.tokens).toBeLessThanOrEqual(limit);
      expect(outcome.spent.tokens).toBeGreaterThan(limit / 2);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  it('use the config’s prices, with the cached rate', async () => {
    const config = createEnforceConfig(
      { max_cost_usd: 10 },
      { prices: { stub: { input: 2, output: 10, cached_input: 1 } } },
    );
    const usage = () => ({ inputTokens: 1_000_000, cachedInputTokens: 500_000, outputTokens: 50_000 });
    const { outcome } = await runAgent(readNextPage, { config, usage });
    expect(outcome).toMatchObject({
      budget: { resource: 'cost' },
      spent: { turns: 4, costUsd: 8 },
      work: { summary: SUMMARY },
    });
  });

  it('price cache writes, and a model id with its vendor', async () => {
    const usage = () => ({ inputTokens: 100_000, cacheWriteTokens: 100_000, cacheWriteHourTokens: 60_000 });
    const config = createEnforceConfig({ max_cost_usd: 10 });
    const { outcome } = await runAgent(createScript(), { config, usage, model: 'anthropic/claude-sonnet-4.5' });
    expect(outcome.spent.costUsd).toBeCloseTo((40_000 * 3.75 + 60_000 * 6) / 1e6, 12);
  });

  it('fall back on the price library', async () => {
    const { outcome } = await runAgent(createScript(), {
      config: createEnforceConfig({ max_cost_usd: 1 }),
      model: 'gpt-4o-mini',
    });
    expect(outcome.spent.costUsd).toBeCloseTo((100 * 0.15 + 10 * 0.6) / 1e6, 12);
  });

  it('fail a run on a model without a price, before calling it', async () => {
    const { outcome, turns } = await runAgent(readNextPage, {
      config: createEnforceConfig({ max_cost_usd: 1 }),
      model: 'home-made',
    });
    expect(turns).toEqual([]);
    expect(outcome).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('"home-made"') } });
  });

  it('only warn of a missing price when observing', async () => {
    const { outcome } = await runAgent(createScript(), {
      config: { budget: { max_cost_usd: 1 } },
      model: 'unheard-of',
    });
    expect(outcome.status).toBe('completed');
    expect(warned).toHaveBeenCalledWith(expect.stringContaining('"unheard-of"'));
  });

  it('fail a run whose model reports no usage', async () => {
    const { outcome, turns } = await runAgent(readNextPage, {
      config: createEnforceConfig({ max_tokens: 500 }),
      usage: () => undefined,
    });
    expect(turns).toHaveLength(1);
    expect(outcome.error.message).toContain('no token usage');
  });
});

describe('a deadline', () => {
  it.each([
    ['model', (turn) => (turn === 1 ? readNextPage(turn) : hang())],
    ['tool', createScript(readNextPage(1), [buildCall('hang')])],
  ])('aborts a hung %s call and keeps the work', async (_, script) => {
    const config = createEnforceConfig({ deadline_seconds: 90 });
    const { outcome, turns } = await withFakeClock(() => runAgent(script, { config, tools: { hang } }));
    expect(outcome.spent.seconds).toBe(90);
    expect(turns[1].signal.aborted).toBe(true);
    expect(outcome).toMatchObject({ stopReason: 'budget-exhausted', budget: { resource: 'deadline', limit: 90 } });
    expect(outcome.work.toolResults[0].tool).toBe('read_page');
  });
});

describe('nesting', () => {
  it('gives a child the smaller of its own allowance and its parent’s, and debits the parent', async () => {
    const children = [];
    const delegate = async ({ turns }) => children.push(await runAgent(readNextPage, { budget: { max_turns: turns } }));
    const script = createScript([buildCall('delegate', { turns: 3 })], [buildCall('delegate', { turns: 50 })]);
    const { outcome } = await runAgent(script, { config: createEnforceConfig({ max_turns: 10 }), tools: { delegate } });
    expect(children.map((child) => [child.turns.length, child.outcome.budget.scope])).toEqual([
      [3, 'run'],
      [4, 'parent'],
    ]);
    expect(outcome).toMatchObject({ spent: { turns: 10 }, work: { summary: SUMMARY } });
  });

  it('never lets parallel children overspend together', async () => {
    const child = fc.record({
      turns: fc.integer({ min: 1, max: 12 }),
      batch: fc.integer({ min: 1, max: 3 }),
      delegates: fc.boolean(),
    });
    const limits = fc.record({
      max_turns: fc.integer({ min: 2, max: 30 }),
      max_tool_calls: fc.integer({ min: 5, max: 40 }),
    });
    const property = fc.asyncProperty(
      fc.scheduler(),
      limits,
      fc.array(child, { minLength: 1, maxLength: 5 }),
      async (scheduler, budget, children) => {
        const runs = [];
        const schedule = (value) => scheduler.schedule(Promise.resolve(value));
        async function delegate({ turns, batch, delegates }) {
          const buildReads = (turn) =>
            Array.from({ length: batch }, (_, index) => buildCall('read_page', { page: 3 * turn + index }));
          const script = (turn) =>
            schedule(turn === 1 && delegates ? [buildCall('delegate', { turns, batch })] : buildReads(turn));
          return runs.push(await runAgent(script, { budget: { max_turns: turns }, tools: { delegate } }));
        }
        const script = createScript(children.map((each) => buildCall('delegate', each)));
        const parent = await scheduler.waitFor(
          runAgent(script, { config: createEnforceConfig(budget), tools: { delegate } }),
        );
        const sumLengths = (key) => [parent, ...runs].reduce((sum, run) => sum + run[key].length, 0);
        expect(sumLengths('turns')).toBeLessThanOrEqual(budget.max_turns);
        expect(sumLengths('executed')).toBeLessThanOrEqual(budget.max_tool_calls);
        expect(parent.outcome.spent).toMatchObject({ turns: sumLengths('turns'), toolCalls: sumLengths('executed') });
        expect(parent.turns).toHaveLength(2);
      },
    );
    await fc.assert(property, { numRuns: 60 });
  });

  it('stops delegation at the depth limit, before the deeper run calls its model', async () => {
    const runs = [];
    const script = createScript([buildCall('delegate')]);
    const delegate = async () => runs.push(await runAgent(script, { tools: { delegate } }));
    await runAgent(script, { config: createEnforceConfig({ max_depth: 2 }), tools: { delegate } });
    expect(runs.map((run) => run.turns.length)).toEqual([0, 2, 2]);
    expect(runs[0].outcome).toMatchObject({ budget: { resource: 'depth', limit: 2 }, next: { kind: 'split' } });
  });

  it('holds a child to its parent’s deadline and approvals', async () => {
    const config = createEnforceConfig({}, { tools: { pay: { effect: 'payment' } } });
    const budget = { deadline_seconds: 600, effects: { payment: { approval: true } } };
    let child: Awaited<ReturnType<typeof runAgent>>;
    const delegate = async () => {
      child = await runAgent(createScript([buildCall('pay')]));
    };
    await runAgent(createScript([buildCall('delegate')]), { config, budget, tools: { delegate } });
    expect(child.turns[0].signal).toBeDefined();
    expect(child.outcome.stopReason).toBe('needs-human');
  });
});
