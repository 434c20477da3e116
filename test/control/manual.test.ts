import { reportProgress, runLoop } from '@loopledger/instrumentation';
import { describe, expect, it, vi } from 'vitest';
import { ANSWER, buildCall, createEnforceConfig, createScript, readNextPage, runAgent } from './support/agent.ts';
import { getSpans } from './support/in-process.ts';

describe('runLoop', () => {
  it('records a run and gives its answer', async () => {
    const { outcome } = await runAgent(createScript(readNextPage(1), readNextPage(2)), {
      objective: 'close the books',
    });
    expect(outcome).toMatchObject({ status: 'completed', answer: ANSWER, spent: { turns: 3, toolCalls: 2 } });
    const { run, iterations, all } = getSpans(outcome);
    expect(run).toMatchObject({
      'loop.task_class': 'agent',
      'loop.stop_reason': 'success',
      'loop.objective': 'close the books',
    });
    expect(iterations.map((span) => span['loop.iteration'])).toEqual([1, 2, 3]);
    expect(JSON.stringify(all)).not.toMatch(/is about|The answer/);
  });

  it('passes a tool’s result and error through untouched', async () => {
    const [result, error] = [{ rows: 3 }, new Error('no')];
    const { answer } = await runLoop({}, async (run) => {
      const calls = ['a', 'b'].map((id) => ({ id, ...buildCall(id) }));
      await run.model({}, () => ({ calls }));
      return Promise.allSettled([run.tool(calls[0], () => result), run.tool(calls[1], () => Promise.reject(error))]);
    });
    expect(answer[0].value).toBe(result);
    expect(answer[1].reason).toBe(error);
  });

  it.each([
    [new TypeError('bad'), 'error'],
    [AbortSignal.abort().reason, 'cancelled'],
  ])('gives what the loop throws as a failed outcome: %s', async (error, stopReason) => {
    const { outcome } = await runAgent(() => Promise.reject(error));
    expect(outcome).toMatchObject({ status: 'failed', stopReason, error });
  });

  it('records a reply that was cut off, and still gives what the loop returns', async () => {
    const outcome = await runLoop(
      {},
      async (run) => (await run.model({}, () => ({ calls: [], text: 'Half', finishReason: 'length' }))).text,
    );
    expect(outcome).toMatchObject({ status: 'completed', answer: 'Half' });
    expect(getSpans(outcome).run).toMatchObject({
      'loop.stop_reason': 'budget-exhausted',
      'loop.budget.resource': 'tokens',
    });
  });

  it.each(['observe', 'enforce'])('calls no getter or toJSON of a tool’s result in %s mode', async (mode) => {
    const read = vi.fn(() => 'text');
    const results = [Object.defineProperty({}, 'text', { get: read, enumerable: true }), { rows: [{ toJSON: read }] }];
    const tools = { read_page: ({ page }) => results[page] };
    const { outcome } = await runAgent(createScript(readNextPage(0), readNextPage(1)), { config: { mode }, tools });
    expect(outcome.status).toBe('completed');
    expect(read).not.toHaveBeenCalled();
  });

  it('lets the loop stop at a cap of its own', async () => {
    const outcome = await runLoop({}, async (run) => {
      await run.model({}, () => ({ calls: [] }));
      run.report({ artifact: 'draft', remaining: ['review'] });
      run.stop('budget-exhausted', { resource: 'turns', limit: 1 });
    });
    expect(outcome).toMatchObject({ status: 'stopped', work: { artifacts: ['draft'] }, remaining: ['review'] });
    expect(getSpans(outcome).run).toMatchObject({ 'loop.stop_reason': 'budget-exhausted', 'loop.budget.limit': 1 });
  });

  it('is not completed by a loop that swallows the stop', async () => {
    const outcome = await runLoop({ config: createEnforceConfig({ max_turns: 2 }) }, async (run) => {
      for (let turn = 0; turn < 5; turn++) await run.model({}, () => ({ calls: [] })).catch(() => {});
      return 'Done!';
    });
    expect(outcome).toMatchObject({ status: 'stopped', spent: { turns: 2 } });
  });

  it('counts each failed model call that the loop tries again', async () => {
    let calls = 0;
    const fail = () => Promise.reject(new SyntaxError(`reply ${++calls} is not JSON`));
    const outcome = await runLoop({ config: createEnforceConfig({ max_turns: 3 }) }, async (run) => {
      for (let turn = 0; turn < 8; turn++) await run.model({}, fail).catch(() => {});
    });
    expect([outcome.stopReason, calls]).toEqual(['budget-exhausted', 3]);
  });

  it('names the key of a typo', async () => {
    await expect(runAgent(readNextPage, { config: createEnforceConfig({ max_trns: 2 }) })).rejects.toThrow('max_trns');
    await expect(runAgent(readNextPage, { budget: { max_turns: 0 } })).rejects.toThrow('max_turns');
  });
});

describe('the app’s own measures', () => {
  const createTools = (report) => ({
    work({ page }) {
      reportProgress(report(page));
      return 'ok';
    },
  });

  it.each([
    ['state', (step) => ({ state: { step } })],
    ['progress', (step) => ({ progress: step })],
    ['remaining', (step) => ({ remaining: `${20 - step} invoices` })],
  ])('keep identical turns going while %s moves', async (_, report) => {
    let step = 0;
    const script = createScript(...Array(12).fill([buildCall('work')]));
    const { outcome, executed } = await runAgent(script, {
      config: createEnforceConfig(),
      tools: createTools(() => report(++step)),
    });
    expect([outcome.status, executed.length]).toEqual(['completed', 12]);
  });

  it('stop busy turns that leave them unchanged, and hand back what remains', async () => {
    const tools = createTools((page) => ({ state: 'same', remaining: '3 invoices', artifact: page }));
    const { outcome } = await runAgent((page) => [buildCall('work', { page })], {
      config: createEnforceConfig(),
      tools,
    });
    expect(outcome).toMatchObject({ stopReason: 'no-progress', remaining: '3 invoices' });
    expect(outcome.work.artifacts.slice(0, 2)).toEqual([1, 2]);
    expect(getSpans(outcome).iterations[0]['loop.remaining']).toBe('3 invoices');
  });
});
