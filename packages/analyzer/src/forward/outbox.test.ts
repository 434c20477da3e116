import { mkdtempDisposableSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Outbox } from './outbox.ts';

const TRACE_ID = '5b8efff798038103d269b633813fc60c';

const createDirectory = () => mkdtempDisposableSync(join(tmpdir(), 'loopledger-outbox-'));
const buildEntry = (body: string, heldFor?: string) => ({
  ...{ signal: 'traces', encoding: 'protobuf', itemCount: 1, queuedAt: 1000, heldFor },
  body: Buffer.from(body),
});

function readAfterRestart(directory: string) {
  const outbox = new Outbox(directory);
  const entries = [...outbox.ready, ...outbox.held.values()].flat().map((metadata) => outbox.read(metadata));
  outbox.close();
  return entries;
}

test('has after a restart exactly the entries that were not removed, in order', () => {
  const step = fc.record({ sizes: fc.array(fc.nat(300_000), { maxLength: 8 }), removed: fc.array(fc.nat()) });
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      using directory = createDirectory();
      const outbox = new Outbox(directory.path);
      const expected = [];
      for (const [index, { sizes, removed }] of steps.entries()) {
        const bodies = sizes.map((size) => `${index} ${size} `.padEnd(size, 'x'));
        const added = outbox.add(bodies.map((body) => buildEntry(body)));
        expected.push(...added.map((metadata, position) => ({ metadata, body: bodies[position] })));
        outbox.remove(
          removed.flatMap((each) => expected.splice(each % expected.length, 1)).map(({ metadata }) => metadata),
        );
        outbox.shrink();
      }
      outbox.close();
      expect(readAfterRestart(directory.path).map(({ body }) => String(body))).toEqual(
        expected.map(({ body }) => body),
      );
    }),
    { numRuns: 8 },
  );
});

test('keeps the format and the trace id of an entry', () => {
  using directory = createDirectory();
  const outbox = new Outbox(directory.path);
  const entries = [
    { ...buildEntry('{}'), signal: 'logs', encoding: 'json', itemCount: 7 },
    buildEntry('held', TRACE_ID),
  ];
  outbox.add(entries);
  outbox.close();
  expect(readAfterRestart(directory.path)).toEqual(entries);
});

test.each([
  ['a write that was cut off', (bytes) => bytes.subarray(0, bytes.indexOf('CANARY') + 1000), ['first']],
  ['a lost page', (bytes) => bytes.fill(0, 4096, 8192), ['first', 'last']],
  ['an erasure that was cut off', (bytes) => bytes.fill(0, 512, 4096), ['first', 'last']],
])('erases what is left of a record after %s', (_name, damage, expected) => {
  using directory = createDirectory();
  const path = join(directory.path, 'outbox.db');
  const outbox = new Outbox(directory.path);
  outbox.add(['first', 'CANARY'.repeat(50_000), 'last'].map((body) => buildEntry(body)));
  outbox.close();
  writeFileSync(path, damage(readFileSync(path)));
  expect(readAfterRestart(directory.path).map(({ body }) => String(body))).toEqual(expected);
  expect(readFileSync(path).includes('CANARY')).toBe(false);
});

test('reuses the space around entries that stay', () => {
  using directory = createDirectory();
  const outbox = new Outbox(directory.path);
  for (let round = 0; round < 200; round++) {
    const [large] = outbox.add([buildEntry('x'.repeat(2 ** 18)), buildEntry('held', TRACE_ID)]);
    outbox.remove([large]);
  }
  outbox.close();
  expect(statSync(join(directory.path, 'outbox.db')).size).toBeLessThan(16 * 2 ** 20);
});

test('refuses a file of a newer format', () => {
  using directory = createDirectory();
  writeFileSync(join(directory.path, 'outbox.db'), 'loopledger queue\x03');
  expect(() => new Outbox(directory.path)).toThrow('has format 3');
});
