import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  buildCall,
  buildCheck,
  buildEdit,
  buildRead,
  buildTurns,
  getTopic,
  judgeTurns,
  TEXT_TURN,
  TOPICS,
  toEvidence,
} from '../../test-support/sample-turns.ts';
import { DEFAULT_CONFIG, Digester, Judge, type JudgeState } from '../index.ts';

describe('healthy runs never stall', () => {
  it.each(
    Object.entries({
      'a long run': buildTurns(2000, buildRead),
      'one call that drains a queue': buildTurns(30, (i) =>
        buildCall('next_line', {}, { line: getTopic(i) + i, more: true }),
      ),
      'a percentage that rises': buildTurns(30, (i) => buildCall('job', { id: 7 }, `import is ${i * 3}% through`)),
      'a count that rises by one': buildTurns(30, (i) =>
        buildCall('job', { id: 7 }, { state: 'on', copied: i, elapsedMs: i * 90 }),
      ),
      'a wait on a silent job': buildTurns(12, () => buildCall('console', { keys: '' }, 'The job is still working.')),
      'a wait in JSON, with sleeps': buildTurns(24, (i) =>
        i % 2 ? buildCall('sleep', { seconds: 5 }, 'ok') : buildCall('job', { id: 1 }, { done: false }),
      ),
      'one click, with a page that moves': buildTurns(24, (i) =>
        i % 2 ? buildCall('look', {}, `Week ${i}`) : buildCall('click', { on: 'next' }, 'ok'),
      ),
      'one read between new ones': buildTurns(40, (i) => buildRead(i % 2 ? 0 : i)),
      'consecutive windows of a file': buildTurns(20, (i) =>
        buildCall('read_file', { path: 'a', offset: i * 2 }, `${i * 2} x\n${i * 2 + 1} y`),
      ),
      'many edits with one acknowledgement': buildTurns(30, buildEdit),
      'an unknown tool with one acknowledgement': buildTurns(30, (i) =>
        buildCall('journal', { title: getTopic(i), note: `${i}` }, 'Noted.'),
      ),
      'silent shell writes': buildTurns(20, (i) =>
        buildCall('shell', { command: `mkdir ${getTopic(i)}${'s'.repeat(i)}` }, ''),
      ),
      'a silent command over many files': buildTurns(20, (i) =>
        buildCall('shell', { command: `optipng img/${i}.png` }, ''),
      ),
      'one answer about many targets': buildTurns(30, (i) =>
        buildCall('get_health', { host: `web-${i}` }, { healthy: true }),
      ),
      'nothing found for many targets': buildTurns(18, (i) =>
        buildCall('find_orders', { customer: i }, `No results for customer ${i}`),
      ),
      'a few dead links': buildTurns(7, (i) =>
        buildCall('fetch', { url: `https://example.org/${i}` }, 'HTTP 404', true),
      ),
      'a failure count that falls': buildTurns(24, (i) => (i % 2 ? buildEdit(i) : buildCheck(`${24 - i} failed`))),
      'a list of failures that shrinks': buildTurns(24, (i) =>
        i % 2 ? buildEdit(i) : buildCheck(TOPICS.slice(i / 2).join('\n')),
      ),
      'a validation error that changes': buildTurns(12, (i) =>
        buildCall('book', { fields: i }, `${getTopic(i)} is required`, true),
      ),
      'a passing check after every edit': buildTurns(40, (i) =>
        i % 2 ? buildEdit(i) : buildCall('run_tests', {}, 'all green'),
      ),
      'a batch that fails alike, once': [
        buildTurns(10, (i) => buildCall('report', { team: i }, 'period is required', true)),
        buildRead(1),
      ],
      'an outage that passes': [
        ...buildTurns(6, () => buildCall('rates', {}, '503 Service Unavailable', true)),
        buildRead(1),
      ],
      'pages that hold only ids': buildTurns(10, (i) =>
        buildCall('next_page', {}, { ids: [`9f1c22ab${i}d`, `77e0c1aa${i}d`] }),
      ),
      'a person who asks the same again': buildTurns(10, () => ({ calls: [buildRead(1)], afterPerson: true })),
      'a conversation': buildTurns(20, () => ({ calls: [], afterPerson: true })),
    }),
  )('%s', (_, turns) => {
    const { stall, judged } = judgeTurns([...turns, TEXT_TURN]);
    expect({ stall, judged }).toEqual({ stall: undefined, judged: true });
  });
});

describe('stuck runs stall', () => {
  const whole = buildTurns(30, (i) => `${i}: ${getTopic(i)}`);
  const hits = (i) => buildTurns(3, (j) => `doc/${getTopic((i + j) % 3)}`);
  it.each([
    ['the same call', () => buildRead(1), 'repeat', 2, 3],
    ['keys in another order', (i) => buildCall('find', i % 2 ? { a: 1, b: 2 } : { b: 2, a: 1 }, []), 'repeat', 2, 3],
    [
      'volatile fields',
      (i) => buildCall('ls', {}, { files: 'a', requestId: `r${i}`, took_ms: i, pid: i }),
      'repeat',
      2,
      3,
    ],
    [
      'volatile text',
      (i) => buildCall('ls', {}, `a.txt (${i}.5s, pid ${i}, attempt ${i}, id 3fa85f6${i % 10}c1)`),
      'repeat',
      2,
      3,
    ],
    ['a counter in a footer', (i) => buildCall('cat', {}, `x = 1\n[read #${i}]`), 'repeat', 2, 3],
    ['a clock', (i) => buildCall('now', {}, new Date(1.8e12 + i * 4000)), 'repeat', 2, 3],
    [
      'narration in the arguments',
      (i) => buildCall('list_files', { dir: '.', note: getTopic(i) }, ['a']),
      'repeat',
      2,
      3,
    ],
    [
      'spacing and case in a query',
      (i) => buildCall('search', { query: `Tax${' '.repeat(i + 1)}rate` }, ['a']),
      'repeat',
      2,
      3,
    ],
    ['a batch in another order', (i) => buildTurns(3, (j) => buildRead((i + j) % 3)), 'repeat', 2, 3],
    ['a cycle of two', (i) => buildRead(i % 2), 'oscillation', 3, 6],
    ['a cycle of five', (i) => buildRead(i % 5), 'oscillation', 6, 10],
    [
      'an edit and its undo',
      (i) => (i % 2 ? buildCheck(`FAIL ${getTopic(i % 4)}`) : buildEdit(i % 4)),
      'oscillation',
      5,
      8,
    ],
    ['rereads in no order', (i) => buildRead([0, 1, 2, 3, 1, 0, 3, 2, 0][i % 9]), 'revisit', 5, 8],
    [
      'windows on what was read',
      (i) => buildCall('read_file', { from: i }, whole.slice(i, i ? i + 4 : 30).join('\n')),
      'revisit',
      2,
      5,
    ],
    ['new edits, one failure', (i) => (i % 2 ? buildCheck('FAIL rounding') : buildEdit(i)), 'no-progress', 4, 12],
    ['an edit and its check in one batch', (i) => [buildEdit(i), buildCheck('FAIL rounding')], 'no-progress', 2, 5],
    [
      'a failure reported at length',
      (i) => (i % 2 ? buildCall('ci', {}, `${'.'.repeat(900)}\n1 failed`) : buildEdit(i)),
      'no-progress',
      4,
      12,
    ],
    [
      'reworded searches, same hits',
      (i) => buildCall('search', { q: `${getTopic(i)} fees` }, { q: getTopic(i), hits: hits(i) }),
      'no-progress',
      2,
      5,
    ],
    [
      'reworded searches, no hits',
      (i) => buildCall('search', { q: `${getTopic(i)} fees` }, `No results for ${getTopic(i)}`),
      'no-progress',
      2,
      4,
    ],
    ['a sweep that never finds anything', (i) => buildCall('search', { query: `try ${i}` }, []), 'no-progress', 13, 21],
    [
      'writes without effect',
      (i) => buildCall('apply', { path: 'a', patch: i }, { status: 'unchanged' }),
      'no-progress',
      2,
      5,
    ],
    ['only the attempt number', (i) => buildCall('fix', { attempt: i }, 'amber'), 'repeat', 2, 3],
    ['talk', () => TEXT_TURN, 'no-progress', 2, 6],
    ['an outage past its allowance', () => buildCall('rates', {}, 'rate limit reached', true), 'repeat', 7, 7],
    ['a wait past its allowance', () => buildCall('job', {}, { status: 'queued' }), 'repeat', 32, 32],
  ])('%s', (_, turn, kind, sinceIteration, detectedAtIteration) => {
    const { stall, verdicts } = judgeTurns(buildTurns(36, turn));
    expect(stall).toMatchObject({ kind, sinceIteration, detectedAtIteration });
    expect(verdicts.findIndex((verdict) => !verdict.allowedNext) + 1).toBe(detectedAtIteration);
  });
});

describe('verdicts', () => {
  it('name what changed', () => {
    const turns = [
      buildRead(1),
      buildCheck('2 failed'),
      buildEdit(1),
      buildRead(1),
      buildCheck('1 failed'),
      buildCall('ci', {}, 'HTTP 429', true),
      buildRead(1),
      TEXT_TURN,
      TEXT_TURN,
    ];
    expect(judgeTurns(turns).deltas.join(' ')).toBe(
      'evidence-change validation-change state-change evidence-change validation-change retry no-progress state-change no-progress',
    );
  });

  it('explain a cycle without content', () => {
    const turns = buildTurns(8, (i) => ({
      calls: [i % 2 ? buildCheck('FAIL secret') : buildEdit(1)],
      node: i % 2 ? 'verify' : 'fix',
    }));
    expect(judgeTurns(turns).verdicts[7].explanation).toBe(
      'iterations 7 and 8 repeat 5 and 6: edit_file, shell, same failure (fix -> verify -> fix)',
    );
  });

  it('record a recovery and keep the first stall', () => {
    const { stall, verdicts } = judgeTurns([
      ...buildTurns(4, () => buildRead(1)),
      buildRead(2),
      ...buildTurns(3, () => buildRead(3)),
    ]);
    expect(stall).toEqual({ kind: 'repeat', sinceIteration: 2, detectedAtIteration: 3, recoveredAtIteration: 5 });
    expect(verdicts.map((verdict) => verdict.allowedNext)).toEqual([true, true, false, false, true, true, true, false]);
  });

  it('do not take an answer, or one more edit against a stuck check, for a recovery', () => {
    expect(judgeTurns([...buildTurns(3, () => buildRead(1)), TEXT_TURN]).stall.recoveredAtIteration).toBeUndefined();
    const stuck = buildTurns(13, (i) => (i % 2 ? buildCheck('FAIL rounding') : buildEdit(i)));
    expect(judgeTurns([...stuck, buildCheck('FAIL totals')]).stall.recoveredAtIteration).toBe(14);
  });

  it('are unknown, and the run unjudged, without content', () => {
    const { deltas, judged, stall } = judgeTurns([...buildTurns(9, () => buildCall('read_file')), TEXT_TURN]);
    expect({ first: deltas[0], judged, stall }).toEqual({ first: 'unknown', judged: false, stall: undefined });
  });
});

describe("users' declarations", () => {
  it('strict asks every turn for a change, in its task class alone', () => {
    const config = { task_classes: { payouts: { policy: 'strict' } } };
    const turns = [buildRead(1), buildRead(2), buildRead(1)];
    expect(judgeTurns(turns, { config, taskClass: 'payouts' }).stall.detectedAtIteration).toBe(3);
    expect(judgeTurns(turns, { config }).stall).toBeUndefined();
  });

  it('lenient waits longer', () => {
    expect(
      judgeTurns(
        buildTurns(9, () => buildRead(1)),
        { config: { policy: 'lenient' } },
      ).stall.detectedAtIteration,
    ).toBe(6);
  });

  it('a tool that polls may repeat up to its allowance', () => {
    const config = { tools: { peek: { role: 'polls' } }, retry_allowance: { waiting: 40 } };
    expect(
      judgeTurns(
        buildTurns(50, () => buildCall('peek', {}, 'amber')),
        { config },
      ).stall.detectedAtIteration,
    ).toBe(42);
  });

  it('a declared role overrules the name', () => {
    const turns = buildTurns(12, (i) => buildCall('search_index', { query: `${getTopic(i)} tree` }, 'fine'));
    expect(judgeTurns(turns).stall).toBeDefined();
    expect(judgeTurns(turns, { config: { tools: { search_index: { role: 'writes' } } } }).stall).toBeUndefined();
  });

  it('ignored fields do not count, in arguments or results', () => {
    const turns = buildTurns(5, (i) => buildCall('quote', { sku: 1, mood: i }, { price: 5, meta: { shard: [i] } }));
    expect(judgeTurns(turns).stall).toBeUndefined();
    expect(judgeTurns(turns, { config: { tools: { quote: { ignore: ['mood', 'shard'] } } } }).stall.kind).toBe(
      'repeat',
    );
  });

  it.each([
    ['progress', (i) => ({ progress: i })],
    ['state', (i) => ({ stateDigest: `s${i}` })],
    ['remaining work', (i) => ({ remainingDigest: `r${i}` })],
  ])('their own measure of %s overrules the heuristics both ways', (_, measure) => {
    expect(judgeTurns(buildTurns(20, (i) => ({ calls: [buildRead(1)], ...measure(i) }))).stall).toBeUndefined();
    expect(judgeTurns(buildTurns(20, (i) => ({ calls: [buildRead(i)], ...measure(0) }))).stall.sinceIteration).toBe(2);
  });
});

describe('for any run', () => {
  const small = fc.nat(3);
  const anyCall = fc.oneof(
    small.map(buildRead),
    small.map(buildEdit),
    small.map((i) => buildCheck(`${i} failed`)),
    fc.constant(buildCall('job', {}, 'pending')),
  );
  const anyRun = fc.array(
    fc.record({ calls: fc.array(anyCall, { maxLength: 3 }), afterPerson: fc.nat(9).map((n) => n === 0) }),
    {
      maxLength: 40,
      size: 'max',
    },
  );

  it('verdicts depend on neither the key nor the order within a batch', async () => {
    await fc.assert(
      fc.property(anyRun, fc.string(), (turns, key) => {
        const reversed = turns.map((turn) => ({ ...turn, calls: turn.calls.toReversed() }));
        expect(judgeTurns(reversed, { key }).verdicts).toEqual(judgeTurns(turns).verdicts);
      }),
    );
  });

  it('a judge restored from JSON goes on as if nothing had happened', async () => {
    const digester = new Digester('key', DEFAULT_CONFIG);
    await fc.assert(
      fc.property(anyRun, (turns) => {
        let state: JudgeState | undefined;
        const verdicts = turns.map((turn) => {
          const judge = new Judge(DEFAULT_CONFIG, 'default', state);
          const verdict = judge.observe(JSON.parse(JSON.stringify(toEvidence(turn, digester))));
          state = JSON.parse(JSON.stringify(judge.snapshot()));
          return verdict;
        });
        expect(verdicts).toEqual(judgeTurns(turns).verdicts);
      }),
    );
  });

  it('memory stays bounded over 100,000 turns', () => {
    const digester = new Digester('key', DEFAULT_CONFIG);
    const judge = new Judge(DEFAULT_CONFIG, 'default');
    for (let i = 0; i < 100_000; i++) {
      judge.observe(
        toEvidence({ calls: [buildCall(`tool${i}`, { i }, `a${i}\nb${i}`)], stateDigest: `${i}` }, digester),
      );
    }
    expect(judge.firstStall).toBeUndefined();
    expect(JSON.stringify(judge.snapshot()).length).toBeLessThan(250_000);
  });
});
