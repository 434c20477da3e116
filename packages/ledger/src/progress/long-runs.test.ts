import { describe, expect, it } from 'vitest';
import {
  buildCall,
  buildCheck,
  buildEdit,
  buildRead,
  buildTurns,
  getName,
  getTopic,
  judgeTurns,
  TEXT_TURN,
} from '../../test-support/sample-turns.ts';

const repeatCall = (count, ...call) => buildTurns(count, () => buildCall(...call));
const buildUuid = (i) => `5b1e77c0-91aa-4c2d-8e3f-${String(i).padStart(12, 'a')}`;
const buildLines = (count, buildLine) => buildTurns(count, buildLine).join('\n');
const buildPage = (title, footer = '') =>
  `${title}\n${buildLines(9, (i) => `menu ${getTopic(i)}`)}\n${buildLines(4, (i) => `${title}: ${getTopic(i)}`)}\n${footer}`;
const CLICK_TIMEOUT = 'TimeoutError: click timed out after 500ms\n';
const buildTodos = (doneCount, activeIndex) => ({
  todos: buildTurns(12, (i) => ({
    content: `Migrate the ${getTopic(i)} table`,
    status: i < doneCount ? 'completed' : i === activeIndex ? 'in_progress' : 'pending',
  })),
});
const buildScript = (i) =>
  `import pandas\nframe = pandas.read_csv("sales.csv")\nframe = frame.dropna().groupby("region").total.mean()\nprint(frame.round(${i}))`;
const buildTraceback = (i, exception) =>
  `Traceback (most recent call last):\n  File "job.py", line ${i + 3}, in ${getName(i)}\n${exception}`;
/** Turns that start `gapMs` after the previous model call has ended. */
const withGaps = (gapMs, turns) =>
  turns.map((call, i) => ({
    calls: [call],
    startedAt: 1e12 + i * (gapMs + 900),
    respondedAt: 1e12 + i * (gapMs + 900) + 900,
  }));
const REWORDINGS = [
  'Is the audit report finished?',
  'Just checking whether the audit report is ready.',
  'Any news about that audit report, please?',
  'I still need the report on the audit.',
];

describe('healthy runs never stall', () => {
  it.each(
    Object.entries({
      'one item added to a cart four times': repeatCall(4, 'add_to_cart', { sku: 'a' }, 'Added.'),
      'deleting in batches': repeatCall(18, 'sql', { sql: 'DELETE FROM logs LIMIT 500' }, { rowCount: 500 }),
      'deleting in batches through a shell': repeatCall(
        12,
        'bash',
        { command: 'psql -c "delete from logs limit 500"' },
        'DELETE 500',
      ),
      'moving in one direction': repeatCall(12, 'move', { direction: 'right' }, 'You are in a corridor.'),
      'moving through a command': repeatCall(12, 'game', { command: 'move right' }, 'Moved right.'),
      'pressing a key': repeatCall(15, 'computer', { action: 'key', text: 'Down' }, { success: true }),
      'moves in no fixed order': buildTurns(36, (i) =>
        buildCall('move', { direction: 'nesw'[Math.floor(Math.PI * 10 ** (i % 15)) % 4] }, 'ok'),
      ),
      'a list that shrinks by itself': buildTurns(14, (i) => buildCall('backlog', {}, buildTurns(16 - i, getTopic))),
      'notes under different titles': buildTurns(20, (i) =>
        buildCall('save_note', { title: getName(i), text: REWORDINGS[i % 4] }, 'ok'),
      ),
      'actions without results': buildTurns(40, (i) => buildCall(i % 2 ? 'swipe' : 'tap', { y: i % 2 || i }, '')),
      'a poll in upper case': repeatCall(25, 'lookup', { id: 1 }, 'CREATING'),
      'a poll in snake case': repeatCall(25, 'aws', { command: 'stack show' }, 'CREATE_IN_PROGRESS'),
      'a poll in a large object': repeatCall(
        25,
        'get_item',
        { id: 1 },
        { text: 'x'.repeat(900), data: { status: 'in_progress' } },
      ),
      'a poll in German': repeatCall(25, 'auftrag', { nummer: 7 }, 'Wird noch bearbeitet'),
      'a poll in Japanese': repeatCall(25, 'kakunin', { id: 7 }, '処理中です'),
      'a poll that is known by its name': repeatCall(25, 'get_job_status', {}, { code: 3 }),
      'a poll that is known by its pauses': withGaps(20_000, repeatCall(100, 'peek', {}, { code: 3 })),
      'a poll with a sleep in its command': repeatCall(80, 'bash', { command: 'sleep 20 && ./peek' }, 'code 3'),
      'a poll between sleeps': buildTurns(80, (i) =>
        i % 2 ? buildCall('sleep', { seconds: 9 }, 'ok') : buildCall('peek', {}, 'code 3'),
      ),
      'a queue of items that differ in a UUID': buildTurns(60, (i) =>
        buildCall('next_item', {}, `Item ${buildUuid(i)}`),
      ),
      'a queue of messages that differ in an id': buildTurns(20, (i) =>
        buildCall('inbox', {}, { message_id: `m${i}`, body: 'ping' }),
      ),
      'tickets that mention an outage': buildTurns(30, (i) =>
        buildCall('get_ticket', { id: i }, `Customer ${getName(i)} ran into the rate limit`),
      ),
      'log lines that report one': buildTurns(60, (i) =>
        buildCall('tail_log', {}, `ERROR: connection reset by ${getName(i)}`),
      ),
      'manifests that are all unchanged': buildTurns(30, (i) =>
        buildCall('apply', { file: `${getName(i)}.yaml` }, 'unchanged'),
      ),
      'clicks that time out while the page loads': buildTurns(40, (i) =>
        buildCall('click', { ref: i % 3 }, CLICK_TIMEOUT + buildPage(getName(i)), true),
      ),
      'returns to a list': buildTurns(120, (i) =>
        i % 2 ? buildCall('go_back', {}, buildPage('List')) : buildCall('click', { ref: i }, buildPage(getName(i))),
      ),
      'returns to a short list': buildTurns(60, (i) =>
        buildCall(
          'click',
          { ref: i % 2 ? 0 : i + 1 },
          `The page now shows ${i % 2 ? 'the list of orders' : getName(i)}`,
        ),
      ),
      'a to-do list that gets done': buildTurns(12, (i) => buildCall('TodoWrite', buildTodos(i, i), 'Updated.')),
      'a note after every read': buildTurns(80, (i) =>
        i % 2 ? buildCall('take_note', { text: `I have now seen ${getName(i)}` }, '') : buildRead(i),
      ),
      'one message to many recipients': buildTurns(30, (i) =>
        buildCall('send_email', { to: getName(i), body: REWORDINGS[i % 4] }, 'Sent.'),
      ),
      'one report on each of many items': buildTurns(30, (i) =>
        buildCall('post_message', { to: 'ops', message: `Deployed ${getName(i)} to the staging cluster` }, 'ok'),
      ),
      'many files from one template': buildTurns(40, (i) =>
        buildCall('write_file', { path: `${i}.py`, content: buildScript(i) }, 'ok'),
      ),
      'tests from one template that all pass': buildTurns(40, (i) =>
        i % 2
          ? buildCall('bash', { command: `pytest test_${i - 1}.py` }, `1 passed in 0.${i}s`)
          : buildCall('write_file', { path: `test_${i}.py`, content: buildScript(i) }, 'ok'),
      ),
      'one question about many subjects': buildTurns(16, (i) =>
        buildCall(
          'ask_expert',
          { request: `Please describe the ${getTopic(i)} service` },
          `The ${getTopic(i)} service ${'really '.repeat(i % 3)}handles requests.`,
        ),
      ),
      'rereading once after many reads': buildTurns(26, (i) => buildRead(i % 20)),
      'a new exception after every edit': buildTurns(30, (i) =>
        i % 2 ? buildEdit(i) : buildCheck(buildTraceback(i, `KeyError: '${getName(i)}'`)),
      ),
      'one exception in ever fewer tests': buildTurns(30, (i) =>
        i % 2 ? buildEdit(i) : buildCheck(`${buildTraceback(0, 'KeyError: 1')}\n${30 - i} failed`),
      ),
      'a result that only a getter shows': repeatCall(
        9,
        'read_file',
        {},
        {
          get text() {
            throw new Error('The getter was called.');
          },
        },
      ),
    }),
  )('%s', (_, turns) => {
    expect(judgeTurns([...turns, TEXT_TURN]).stall).toBeUndefined();
  });
});

describe('stuck runs stall', () => {
  const ANSWERS = [
    'Invoice 88 was paid in full on Monday, with 40 euros.',
    'On Monday, invoice 88 was paid in full: 40 euros.',
    'The 40 euros for invoice 88 were paid on Monday, and it is closed.',
    'I can confirm that invoice 88 was paid (40 euros, Monday).',
  ];
  const buildWindow = (from, count) =>
    buildCall(
      'read_file',
      { from },
      buildLines(count, (i) => `line ${from + i} of the ${getTopic(from + i)} module`),
    );
  it.each([
    ['one action without end', () => buildCall('scroll', { by: 1 }, 'Scrolled.'), 23],
    ['one document, written again and again', () => buildCall('write_file', { path: 'a', content: 'x' }, 'Saved.'), 3],
    [
      'one message, sent again and again',
      (i) => buildCall('send', { message: 'Hello' }, { status: 'queued', message_id: i }),
      3,
    ],
    ['one value, set again and again', () => buildCall('set_priority', { id: 1, level: 2 }, 'ok'), 3],
    ['a value that is set back and forth', (i) => buildCall('update_flag', { on: i % 2 === 0 }, 'Updated.'), 8],
    [
      'two agents that hand off to each other',
      (i) => buildCall(`transfer_to_${getTopic(i % 2)}`, {}, `Transferred to ${getTopic(i % 2)}`),
      8,
    ],
    ['a tool that does not exist', (i) => buildCall('browse_web', { url: getName(i) }, 'Unknown tool', true), 8],
    ['a poll of a finished job', () => buildCall('job_status', { id: 1 }, { status: 'completed' }), 3],
    [
      'a reworded message',
      (i) => buildCall('send_message', { to: 'bob', message: `${REWORDINGS[i % 4]} ${getTopic(i)}` }, 'ok'),
      9,
    ],
    [
      'a paraphrased answer',
      (i) => buildCall('ask_billing', { request: 'Has invoice 88 been paid?' }, `${ANSWERS[i % 4]}${'!'.repeat(i)}`),
      6,
    ],
    [
      'the same hits with new scores',
      (i) =>
        buildCall(
          'search',
          { query: `${getTopic(i)} fees` },
          buildTurns(3, (j) => ({ title: getTopic((i + j) % 3), score: 1 / (i + j + 2) })),
        ),
      5,
    ],
    [
      'the same hits in a new order',
      (i) =>
        buildCall(
          'search',
          { query: 'fees' },
          buildTurns(9, (j) => getTopic((i + j) % 9)),
        ),
      5,
    ],
    ['a to-do list that is only rewritten', (i) => buildCall('TodoWrite', buildTodos(0, i % 12), 'Updated.'), 8],
    ['thinking without acting', (i) => buildCall('think', { thought: `Perhaps ${getName(i)} matters` }, ''), 8],
    ['commands that only echo', (i) => buildCall('bash', { command: `echo ${getName(i)}` }, getName(i)), 8],
    [
      'edits that end in one exception',
      (i) => (i % 2 ? buildCheck(buildTraceback(i, 'KeyError: 1')) : buildEdit(i)),
      12,
    ],
    [
      'renamed scripts with one output',
      (i) =>
        i % 2
          ? buildCall('bash', { command: `python try_${i - 1}.py` }, 'The mean is nan')
          : buildCall('write_file', { path: `try_${i}.py`, content: buildScript(i) }, 'ok'),
      14,
    ],
    ['a different failure on every turn', (i) => buildCall(getTopic(i), { i }, `${getName(i)} is broken`, true), 12],
    [
      'two pages with relative times and an intermittent error',
      (i) =>
        buildCall(
          'click',
          { ref: i % 2 },
          (i % 3 ? '' : CLICK_TIMEOUT) + buildPage(getTopic(i % 2), `${i} hours ago`),
          i % 3 === 0,
        ),
      15,
    ],
    ['a second pass over a long file', (i) => buildWindow(i < 12 ? i * 300 : (i - 12) * 300 + 150, 300), 22],
  ])('%s', (_, buildTurn, latestIteration) => {
    expect(judgeTurns(buildTurns(24, buildTurn)).stall?.detectedAtIteration).toBeLessThanOrEqual(latestIteration);
  });

  it('a long run in which most turns fail, although some bring news', () => {
    const turns = buildTurns(
      60,
      (i) =>
        [
          buildRead(i),
          buildEdit(i),
          buildCheck(`${getName(i)} failed`),
          buildCall('ls', { path: 'x' }, 'No such file', true),
        ][i % 4],
    );
    expect(judgeTurns(turns).stall?.kind).toBe('no-progress');
  });

  it('a wait with pauses, once it has lasted an hour', () => {
    const turns = withGaps(60_000, repeatCall(99, 'peek', {}, { code: 3 }));
    expect(judgeTurns(turns).stall?.detectedAtIteration).toBe(62);
  });

  it('a repeat by a slow model, whose own latency is no pause', () => {
    const turns = buildTurns(9, (i) => ({
      calls: [buildCall('peek', {}, { code: 3 })],
      startedAt: 1e12 + i * 60_000,
      respondedAt: 1e12 + i * 60_000 + 59_000,
    }));
    expect(judgeTurns(turns).stall?.detectedAtIteration).toBe(3);
  });
});
