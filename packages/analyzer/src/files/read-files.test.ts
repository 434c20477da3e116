import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { DEFAULT_CONFIG } from '@loopledger/ledger';
import * as fc from 'fast-check';
import protobuf from 'protobufjs';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { decodeFacts, encodeFacts } from '../store/encoding/facts.ts';
import { ProgressBar } from './progress-bar.ts';
import { readRuns } from './read-files.ts';
import { readSignals } from './requests.ts';
import { createJsonCodec, SpillingGroups } from './spilling-groups.ts';

const FACT_CODEC = { encode: encodeFacts, decode: decodeFacts };

const root = mkdtempSync(join(tmpdir(), 'loopledger-files-'));
afterAll(() => rmSync(root, { recursive: true }));

const TRACE = '0123456789abcdef0123456789abcdef';
const toSpanId = (number) => `${number}`.padStart(16, '0');
/** A run in three spans. The text would mislead a careless search for where a record ends. */
const SPANS = [
  { id: 2, parent: 1, tags: { 'gen_ai.operation.name': 'chat', note: '}\\"{\n{"resourceSpans" é' } },
  { id: 3, parent: 1, tags: { 'gen_ai.operation.name': 'chat', 'gen_ai.response.finish_reasons': '["stop"]' } },
  { id: 1, tags: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': 'réviseur' } },
];
const THE_RUN = [{ trace_id: TRACE, task_class: 'réviseur', stop_reason: 'success', iterations: 2 }];

const buildRequest = (spans, encodeId = (hex) => hex) => ({
  resourceSpans: [
    {
      scopeSpans: [
        {
          spans: spans.map(({ id, parent, tags }) => ({
            traceId: encodeId(TRACE),
            spanId: encodeId(toSpanId(id)),
            parentSpanId: parent && encodeId(toSpanId(parent)),
            startTimeUnixNano: `${id}000000`,
            attributes: Object.entries(tags).map(([key, stringValue]) => ({ key, value: { stringValue } })),
          })),
        },
      ],
    },
  ],
});

const jaeger = {
  data: [
    {
      traceID: TRACE.slice(1),
      processes: { p1: { serviceName: 'billing' } },
      spans: SPANS.map(({ id, parent, tags }) => ({
        traceID: TRACE.slice(1),
        spanID: `${id}`,
        references: parent ? [{ refType: 'CHILD_OF', spanID: `${parent}` }] : [],
        startTime: id,
        processID: 'p1',
        tags: Object.entries(tags).map(([key, value]) => ({ key, type: 'string', value })),
      })),
    },
  ],
};

function toProtobuf({ id, parent, tags }) {
  const encodeField = (number, ...parts) =>
    protobuf.Writer.create()
      .uint32((number << 3) | 2)
      .bytes(Buffer.concat(parts))
      .finish();
  const fromHex = (text) => Buffer.from(text, 'hex');
  const attributes = Object.entries(tags).map(([key, text]) =>
    encodeField(9, encodeField(1, Buffer.from(key)), encodeField(2, encodeField(1, Buffer.from(text)))),
  );
  const links = [
    encodeField(1, fromHex(TRACE)),
    encodeField(2, fromHex(toSpanId(id))),
    encodeField(4, fromHex(parent ? toSpanId(parent) : '')),
  ];
  return Buffer.from(encodeField(1, encodeField(2, encodeField(2, ...links, ...attributes))));
}

function frameRecords(records) {
  const length = (record) => Buffer.from(record.length.toString(16).padStart(8, '0'), 'hex');
  return Buffer.concat(records.flatMap((record) => [length(record), record]));
}

const requests = SPANS.map((span) => buildRequest([span]));
const lines = requests.map((request) => JSON.stringify(request));
const jsonLines = `${lines.join('\n')}\n`;
const prettyPrint = (value) => JSON.stringify(value, null, 2);

const FORMATS = {
  'JSON Lines': jsonLines,
  'JSON Lines as Windows saves them': `\uFEFF${lines.join('\r\n\r\n')}`,
  'JSON Lines with other signals': `{"resourceMetrics":[]}\n${jsonLines}{}\n`,
  'one request': JSON.stringify(buildRequest(SPANS)),
  'pretty-printed requests': requests.map(prettyPrint).join('\n'),
  'a list of requests': JSON.stringify(requests),
  'a pretty-printed list': prettyPrint(requests),
  'Tempo’s download': prettyPrint({
    batches: buildRequest(SPANS, (hex) => Buffer.from(hex, 'hex').toString('base64')).resourceSpans,
  }),
  'Tempo’s API': JSON.stringify({ trace: buildRequest(SPANS) }),
  'Jaeger’s download': prettyPrint(jaeger),
  'a protobuf request': Buffer.concat(SPANS.map(toProtobuf)),
  'the Collector’s protobuf': frameRecords(SPANS.map(toProtobuf)),
  'the Collector’s zstd': frameRecords(lines.map((line) => zstdCompressSync(line))),
  gzip: gzipSync(jsonLines),
  'gzipped protobuf': gzipSync(frameRecords(SPANS.map(toProtobuf))),
  zstd: zstdCompressSync(jsonLines),
};

async function analyzeFiles(...paths) {
  const problems = [];
  const runs = await Array.fromAsync(
    readRuns(paths, { config: DEFAULT_CONFIG, factCodec: FACT_CODEC, onProblem: (problem) => problems.push(problem) }),
  );
  return { runs, problems };
}

function writeTempFile(content) {
  const file = join(mkdtempSync(join(root, 'case-')), 'traces');
  writeFileSync(file, content);
  return file;
}

async function readSpanIds(content, chunkBytes) {
  const bytes = Buffer.from(content);
  async function* readChunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const problems = [];
  const spans = (await Array.fromAsync(readSignals('file', readChunks(), (problem) => problems.push(problem)))).flatMap(
    ({ spans }) => spans,
  );
  return { ids: spans.map((span) => span.spanId), problems };
}

describe.each(Object.entries(FORMATS))('%s', (_, content) => {
  test('is read, whatever the file is called', async () => {
    expect(await analyzeFiles(writeTempFile(content))).toMatchObject({ runs: THE_RUN, problems: [] });
  });

  test('is read however a pipe cuts it', async () => {
    for (const size of [1, 7, 65, 100])
      expect(await readSpanIds(content, size)).toEqual({ ids: [2, 3, 1].map(toSpanId), problems: [] });
  });
});

test('a record that is cut off anywhere is reported with its line, and the others are read', async () => {
  for (let length = 1; length < lines[0].length; length++) {
    const { ids, problems } = await readSpanIds([lines[1], lines[0].slice(0, length), lines[2]].join('\n'), 90);
    expect({ ids, problems }).toEqual({
      ids: [3, 1].map(toSpanId),
      problems: [{ file: 'file', line: 2, message: 'the record is cut off' }],
    });
  }
});

test.each([
  ['a last line that is cut off', `${jsonLines}{"resourceSpans":[`, { line: 4, message: /cut off/ }],
  ['a line of text', `starting exporter\n${jsonLines}`, { line: 1, message: /not a JSON object/ }],
  ['bad JSON, without quoting it', `${jsonLines}{"a": secret}\n`, { line: 4, message: /^not valid JSON$/ }],
  ['other JSON', `${jsonLines}{"name":"x"}`, { line: 4, message: /not a trace export/ }],
  ['a span with no id', jsonLines + lines[0].replace(TRACE, ''), { line: 4, message: /1 of its spans left out/ }],
  [
    'a last binary record that is cut off',
    frameRecords([...SPANS, SPANS[0]].map(toProtobuf)).subarray(0, -5),
    { message: /record 4: .*cut off/ },
  ],
  ['gzip that is cut off', gzipSync(jsonLines).subarray(0, -4), { message: /cut off/ }],
])('reports %s, and analyses the rest', async (_, content, { line, message }) => {
  const file = writeTempFile(content);
  const { runs, problems } = await analyzeFiles(file);
  expect(runs).toMatchObject(THE_RUN);
  expect(problems).toEqual([{ file, line, message: expect.stringMatching(message) }]);
});

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${jsonLines}`, 'utf16le'), /UTF-16/],
  ['a picture', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), /not a trace file/],
])('says why it cannot read %s', async (_, content, message) => {
  expect((await analyzeFiles(writeTempFile(content))).problems).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

test('a trace may be spread over a directory, and a missing file costs it nothing', async () => {
  const directory = join(root, 'export');
  mkdirSync(join(directory, 'later'), { recursive: true });
  writeFileSync(join(directory, 'a.jsonl'), `${lines[0]}\n${lines[1]}`);
  writeFileSync(join(directory, 'later', 'b.json.gz'), gzipSync(`${lines[1]}\n${lines[2]}`));
  writeFileSync(join(directory, 'README.md'), 'Notes');
  const missing = join(root, 'missing.json');
  expect(await analyzeFiles(missing, directory)).toMatchObject({
    runs: THE_RUN,
    problems: [{ file: missing, message: 'no such file or directory' }],
  });
});

test('no damage to a file makes the reader throw', async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.values(FORMATS)), damage, async (content, changes) => {
      const bytes = Buffer.from(content);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      expect((await readSpanIds(bytes, 200)).ids.length).toBeLessThanOrEqual(SPANS.length);
    }),
    { numRuns: 300 },
  );
});

test.each([FACT_CODEC, createJsonCodec()])('groups that were spilled come back whole (%#)', (codec) => {
  using collected = new SpillingGroups(codec, 2000, 7);
  const added = Array.from({ length: 100 }, (_, index) => [
    `trace${index % 9}`,
    { id: `${index}`, kind: 'link', start: 0, end: 0 },
  ]);
  for (const [traceId, fact] of added) collected.add(traceId, fact);
  const drained = [...collected.drain()];
  expect(drained).toHaveLength(9);
  for (const [traceId, facts] of drained)
    expect(facts).toEqual(added.filter(([id]) => id === traceId).map(([, fact]) => fact));
});

test.each([
  [true, expect.stringMatching(/Reading \[#{15}-{15}\] 50%/)],
  [false, ''],
])('the progress bar is for a terminal (%s)', (isTTY, expected) => {
  vi.useFakeTimers();
  let drawn = '';
  const bar = new ProgressBar({
    isTTY,
    write: (text) => {
      drawn += text;
    },
  });
  bar.begin('Reading', 10);
  vi.advanceTimersByTime(1000);
  bar.advance(5);
  vi.useRealTimers();
  expect(drawn).toEqual(expected);
});
