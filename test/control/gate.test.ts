import { readResult } from '@loopledger/instrumentation';
import { describe, expect, it } from 'vitest';
import { buildCall, createEnforceConfig, createScript, readNextPage, runAgent, SUMMARY } from './support/agent.ts';
import { getSpans, withFakeClock } from './support/in-process.ts';

const config = createEnforceConfig();
const repeatBatches = (count: number, ...batches) => Array(count).fill(batches).flat();
/** A tool that gives these results in order, and the last one from then on. An Error is thrown. */
const createToolStub =
  (...results) =>
  () => {
    const result = results.length > 1 ? results.shift() : results[0];
    if (result instanceof Error) throw result;
    return result;
  };

describe('a stall', () => {
  it('is answered with the earlier result, then stops the run as no-progress', async () => {
    const { outcome, turns, executed, shown } = await runAgent(() => readNextPage(1), { config });
    expect(executed).toHaveLength(3);
    expect(shown.slice(3)).toEqual(
      Array(2).fill(expect.stringMatching(/repeating read_page.*\nPage 1 is about b\.$/s)),
    );
    expect(turns[3].instructions).toContain('not making progress');
    expect(outcome).toMatchObject({
      stopReason: 'no-progress',
      stall: { kind: 'repeat', sinceIteration: 2 },
      work: { summary: SUMMARY, toolResults: [{ iteration: 1 }] },
      next: { kind: 'escalate' },
    });
    expect(outcome.ledger.slice(1, 5).map((entry) => entry.deltaKind)).toEqual(Array(4).fill('no-progress'));
    expect(getSpans(outcome).run).toMatchObject({ 'loop.stop_reason': 'no-progress', 'loop.run.stalled': true });
  });

  it('ends when the model takes the hint', async () => {
    const { outcome } = await runAgent(
      createScript(...repeatBatches(4, readNextPage(1)), readNextPage(2), readNextPage(3)),
      {
        config,
      },
    );
    expect(outcome.status).toBe('completed');
  });

  it('is in the outcome with every other one, each with its tools and cost', async () => {
    const search = [buildCall('search', { query: 'tax' })];
    const script = createScript(...repeatBatches(4, readNextPage(1)), readNextPage(2), ...repeatBatches(4, search));
    const priced = createEnforceConfig({ max_cost_usd: 9 }, { prices: { stub: { input: 2500, output: 0 } } });
    const { outcome } = await runAgent(script, { config: priced });
    const common = { kind: 'repeat', turns: 3, tokens: 330, costUsd: 0.75 };
    expect(outcome.stalls).toEqual([
      { ...common, sinceIteration: 2, detectedAtIteration: 3, recoveredAtIteration: 5, tools: ['read_page'] },
      { ...common, sinceIteration: 7, detectedAtIteration: 8, tools: ['search'], turns: 4, tokens: 440, costUsd: 1 },
    ]);
  });

  it('stops at once without grace turns', async () => {
    const { turns } = await runAgent(() => readNextPage(1), { config: createEnforceConfig({ stall_grace_turns: 0 }) });
    expect(turns.map((turn) => turn.withoutTools)).toEqual([false, false, false, true]);
  });

  it('is not a reason to ask for a larger budget', async () => {
    const { outcome } = await runAgent(() => readNextPage(1), { config: createEnforceConfig({ max_turns: 5 }) });
    expect(outcome).toMatchObject({ stopReason: 'budget-exhausted', next: { kind: 'escalate' } });
  });

  it('replays in any key order', async () => {
    const script = (turn) => [buildCall('read_page', turn % 2 ? { page: 1, all: true } : { all: true, page: 1 })];
    expect((await runAgent(script, { config })).executed).toHaveLength(3);
  });

  it.each([
    ['across a write', (turn) => [buildCall('edit', { to: turn % 2 })], { edit: () => 'ok' }],
    [
      'across a tool it knows nothing of',
      (turn) => [buildCall(turn % 2 ? 'twiddle' : 'frob')],
      { twiddle: () => 'up', frob: () => 'down' },
    ],
    [
      'a result that differs, if only in its clock',
      () => [buildCall('status')],
      { status: () => ({ up: 1, elapsed: performance.now() }) },
    ],
    ['a wait', () => [buildCall('job')], { job: () => 'still running' }],
    ['a transient failure', () => [buildCall('job')], { job: createToolStub(new Error('503 Service Unavailable')) }],
  ])('never replays %s', async (_, script, tools) => {
    const { outcome, turns, executed } = await runAgent(script, { config, tools });
    expect(outcome.stopReason).toBe('no-progress');
    expect(executed).toHaveLength(turns.length - 1);
  });
});

describe('a repeated call is run every time', () => {
  it.each([
    ['add_to_cart', { sku: 'a' }, { role: 'writes', effect: 'order' }],
    ['put_item', { key: 'a' }, { idempotent: true }],
    ['search_and_replace', { from: 'a', to: 'b' }],
    ['get_or_create_user', { name: 'a' }],
    ['read_queue', {}],
    ['fetch_next', {}],
    ['search', { query: 'DELETE FROM jobs LIMIT 10' }],
    ['bash', { command: './deploy.sh' }],
    ['run_tests', {}],
    ['frob', {}],
    ['get_status', { id: 1 }, { role: 'reads', idempotent: true }],
    ['describe_stack', { name: 'a' }],
  ])('for %s, also in a stall', async (tool, args, declared = {}) => {
    const strict = createEnforceConfig(
      {},
      { policy: 'strict', retry_allowance: { waiting: 1 }, tools: { [tool]: declared } },
    );
    const { outcome, turns, executed, shown } = await runAgent(() => [buildCall(tool, args)], {
      config: strict,
      tools: { [tool]: () => 'amber' },
    });
    expect(outcome.stopReason).toBe('no-progress');
    expect(turns.at(-2).instructions).toContain('not making progress');
    expect(executed).toHaveLength(turns.length - 1);
    expect(new Set(shown)).toEqual(new Set(['amber']));
  });

  it('for an idempotent tool that is no known read, after a call with other arguments', async () => {
    const script = createScript(...['on', 'off', 'on'].map((mode) => [buildCall('heating', { mode })]));
    const declared = createEnforceConfig({}, { tools: { heating: { idempotent: true } } });
    expect((await runAgent(script, { config: declared })).executed).toHaveLength(3);
  });
});

describe('a healthy run has every call run', () => {
  const colors = ['red', 'green', 'blue', 'amber', 'violet', 'teal', 'ochre', 'grey'];
  const busy = new Error('429 Too Many Requests');
  it.each([
    ['one call drains a queue', repeatBatches(8, [buildCall('next')]), { next: createToolStub(...colors) }],
    [
      'a slow job is awaited',
      repeatBatches(8, [buildCall('job')]),
      { job: createToolStub(...Array(7).fill('still running'), 'built') },
    ],
    [
      'only a percentage moves',
      repeatBatches(5, [buildCall('job')]),
      { job: createToolStub(...[5, 20, 45, 70, 100].map((n) => `${n}% copied`)) },
    ],
    [
      'one click turns the pages',
      repeatBatches(8, [buildCall('click')], [buildCall('view')]),
      { click: () => 'ok', view: createToolStub(...colors) },
    ],
    ['edits share an acknowledgement', colors.map((to) => [buildCall('edit', { to })]), { edit: () => 'ok' }],
    [
      'a check follows each fix',
      colors.slice(3).flatMap((to) => [[buildCall('edit', { to })], [buildCall('run_tests')]]),
      { edit: () => 'ok', run_tests: createToolStub(...[4, 3, 2, 1, 0].map((n) => `${n} tests failed`)) },
    ],
    [
      'one mistake is fanned out',
      [colors.map((id) => buildCall('get', { id })), readNextPage(1)],
      { get: createToolStub(new Error('no region')) },
    ],
    [
      'one item is added four times',
      repeatBatches(4, [buildCall('add_to_cart', { sku: 'a' })]),
      { add_to_cart: () => 'Added.' },
    ],
    [
      'rows are deleted in batches',
      repeatBatches(12, [buildCall('run_sql', { sql: 'DELETE FROM t LIMIT 1000' })]),
      { run_sql: () => '1000 rows deleted' },
    ],
    [
      'a key is pressed again and again',
      repeatBatches(15, [buildCall('press_key', { key: 'Down' })]),
      { press_key: () => 'ok' },
    ],
    [
      'a stack is polled 25 times',
      repeatBatches(25, [buildCall('get_stack')]),
      { get_stack: createToolStub(...Array(24).fill('CREATE_IN_PROGRESS'), 'CREATE_COMPLETE') },
    ],
    [
      'only the id of a message changes',
      repeatBatches(20, [buildCall('receive')]),
      { receive: () => ({ message_id: crypto.randomUUID(), body: 'ping' }) },
    ],
    [
      'an outage passes',
      repeatBatches(5, [buildCall('get')]),
      { get: createToolStub(busy, busy, busy, busy, 'found') },
    ],
  ])('when %s', async (_, batches, tools) => {
    const { outcome, executed, turns } = await runAgent(createScript(...batches), { config, tools });
    expect(outcome.status).toBe('completed');
    expect(executed).toHaveLength(batches.flat().length);
    expect(turns.filter((turn) => turn.instructions)).toEqual([]);
  });
});

describe('an idempotent read', () => {
  const memoizing = createEnforceConfig({}, { tools: { read_page: { idempotent: true }, peek: { role: 'reads' } } });
  const countReads = async (batches, tools = {}) =>
    (await runAgent(createScript(...batches), { config: memoizing, tools })).executed.filter(
      (tool) => tool === 'read_page',
    ).length;

  it('is answered from memory, and judged as a repeat', async () => {
    const { outcome, executed, shown } = await runAgent(
      createScript(readNextPage(1), [buildCall('peek')], readNextPage(1)),
      {
        config: memoizing,
      },
    );
    expect(executed).toEqual(['read_page', 'peek']);
    expect(shown[2]).toBe(shown[0]);
    expect(outcome.ledger[2].deltaKind).toBe('no-progress');
  });

  it.each(['save', 'frob', 'get_or_make'])('is read again after %s, which may be a write', async (tool) => {
    expect(await countReads([readNextPage(1), [buildCall(tool)], readNextPage(1)])).toBe(2);
  });

  it('is read again if a write ran beside it', async () => {
    expect(await countReads([[...readNextPage(1), buildCall('save')], readNextPage(1)])).toBe(2);
  });

  it('is read again after a failure', async () => {
    expect(
      await countReads(repeatBatches(2, readNextPage(1)), {
        read_page: createToolStub(new Error('no such page'), 'found'),
      }),
    ).toBe(2);
  });

  it('tells apart arguments that only look alike', async () => {
    const pages = [1, '1', 1n << 60n, (1n << 60n) + 1n, null, ''];
    expect(await countReads(pages.map(readNextPage))).toBe(pages.length);
  });
});

describe('a payload that fails twice', () => {
  const asking = createEnforceConfig({ ask_human_on_repeated_failure: true });
  const tools = { create: createToolStub(new Error('amount must be a number')) };

  it('asks for a person', async () => {
    const { outcome, turns } = await runAgent(() => [buildCall('create', { amount: 'ten' })], {
      config: asking,
      tools,
    });
    expect(turns).toHaveLength(2);
    expect(outcome).toMatchObject({
      stopReason: 'needs-human',
      message: expect.stringContaining('create failed twice'),
    });
  });

  it('counts across a read', async () => {
    const script = (turn) =>
      turn === 2 ? [buildCall('get_account', { page: 1 })] : [buildCall('create', { amount: 'ten' })];
    const { outcome, turns } = await runAgent(script, { config: asking, tools });
    expect([outcome.stopReason, turns.length]).toEqual(['needs-human', 3]);
  });

  it('is not one that the model has changed', async () => {
    const script = createScript([buildCall('create', { amount: 'ten' })], [buildCall('create', { amount: '10' })]);
    expect((await runAgent(script, { config: asking, tools })).outcome.status).toBe('completed');
  });
});

describe('an oversized result', () => {
  it('is capped, and its reference leads to all the rest', async () => {
    const whole = Array.from({ length: 400 }, (_, line) => `${line} 🧾`).join('\n');
    const pages = [];
    const parseReference = (page: string) => /\n\[Cut.*reference "(.+)", offset (\d+)\.\]$/.exec(page);
    const { outcome } = await runAgent(
      (turn, shown) => {
        if (turn === 1) return [buildCall('dump')];
        pages.push(shown.at(-1));
        const next = parseReference(shown.at(-1));
        return next ? [buildCall('read_more', { reference: next[1], offset: Number(next[2]) })] : [];
      },
      {
        config: createEnforceConfig({ max_result_chars: 600 }),
        tools: { dump: () => whole, read_more: ({ reference, offset }) => readResult(reference, offset) },
      },
    );
    expect(outcome.status).toBe('completed');
    expect(pages.filter((page) => page.length > 600 || !page.isWellFormed())).toEqual([]);
    expect(pages.map((page) => page.slice(0, parseReference(page)?.index)).join('')).toBe(whole);
    expect(() => readResult(parseReference(pages[0])[1])).toThrow('No capped result');
  });

  it('stays whole in the outcome, whatever it holds', async () => {
    const tangle = { size: 10n, text: 'x'.repeat(900) };
    Object.assign(tangle, { self: tangle });
    const capping = createEnforceConfig({ max_result_chars: 500, max_turns: 2 });
    const { outcome, shown } = await runAgent(() => [buildCall('dump')], {
      config: capping,
      tools: { dump: () => tangle },
    });
    expect(shown[0]).toMatch(/^\{"size":"10","text":"x+\n\[Cut/);
    expect(outcome.work.toolResults[0].result).toBe(tangle);
  });
});

describe('a retry policy', () => {
  const retry = { initial_interval_seconds: 2, backoff: 3, max_interval_seconds: 20, max_attempts: 6 };
  const DELAYS_MS = [2000, 6000, 18_000, 20_000, 20_000];
  const down = new Error('503 Service Unavailable');
  const runOnFakeClock = (script, options) => withFakeClock(() => runAgent(script, options));
  /** A function that always throws `down`, and the delays between its calls. */
  function createOutage() {
    const times = [];
    const fail = () => {
      times.push(Date.now());
      throw down;
    };
    return { fail, getDelaysMs: () => times.slice(1).map((time, index) => time - times[index]) };
  }

  it('backs off between the model’s attempts, then schedules the rest', async () => {
    const { fail, getDelaysMs } = createOutage();
    const { outcome } = await runOnFakeClock(() => [buildCall('fetch_rates')], {
      config: createEnforceConfig({ retry }),
      tools: { fetch_rates: fail },
    });
    expect(getDelaysMs()).toEqual(DELAYS_MS);
    expect(outcome.ledger.map((entry) => entry.deltaKind)).toEqual(Array(6).fill('retry'));
    expect(outcome).toMatchObject({ stopReason: 'retry-scheduled', next: { kind: 'resume', notBefore: 86_000 } });
  });

  it('has default intervals of 1, 2, 4 and 8 seconds', async () => {
    const { fail, getDelaysMs } = createOutage();
    await runOnFakeClock(fail, { config: createEnforceConfig({ retry: {} }) });
    expect(getDelaysMs()).toEqual([1000, 2000, 4000, 8000]);
  });

  it('does not take log lines that report failures for failed attempts', async () => {
    const lines = [...'abcdefghijkl'].map((host) => `ERROR: connection reset by ${host}`);
    const { outcome } = await runOnFakeClock(createScript(...repeatBatches(12, [buildCall('tail_log')])), {
      config: createEnforceConfig({ retry }),
      tools: { tail_log: createToolStub(...lines) },
    });
    expect(outcome.status).toBe('completed');
  });

  it('schedules at once a wait that would pass the deadline', async () => {
    const slow = createEnforceConfig({ deadline_seconds: 30, retry: { initial_interval_seconds: 60 } });
    const { outcome } = await runAgent(() => [buildCall('get')], {
      config: slow,
      tools: { get: createToolStub(down) },
    });
    expect(outcome).toMatchObject({ stopReason: 'retry-scheduled', spent: { turns: 1 } });
  });

  it('repeats a model call and an idempotent tool by itself, within their iteration', async () => {
    const script = createToolStub(down, [buildCall('get')], []);
    const { outcome, shown } = await runOnFakeClock(script, {
      config: createEnforceConfig({ retry }, { tools: { get: { idempotent: true } } }),
      tools: { get: createToolStub(down, down, 'found') },
    });
    expect(shown).toEqual(['found']);
    expect(outcome).toMatchObject({ status: 'completed', spent: { turns: 2, toolCalls: 1, seconds: 2 + 2 + 6 } });
  });

  it('pauses the run when the model stays down', async () => {
    const { fail, getDelaysMs } = createOutage();
    const { outcome } = await runOnFakeClock(fail, { config: createEnforceConfig({ retry }) });
    expect(outcome.stopReason).toBe('retry-scheduled');
    expect(getDelaysMs()).toEqual(DELAYS_MS);
  });

  it('does not run a call again after a non-retryable error', async () => {
    const strict = createEnforceConfig({ retry: { ...retry, non_retryable: ['Quota'] } });
    const tools = { get: createToolStub(new Error('429: monthly quota used up')) };
    const { executed, shown } = await runAgent(createScript(...repeatBatches(2, [buildCall('get')])), {
      config: strict,
      tools,
    });
    expect(executed).toHaveLength(1);
    expect(shown[1]).toMatch(/retrying cannot fix.*monthly quota/s);
  });
});
