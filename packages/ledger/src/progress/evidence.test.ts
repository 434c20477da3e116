import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { computeInputDigest, DEFAULT_CONFIG, Digester } from '../index.ts';

const digester = new Digester('key', DEFAULT_CONFIG);
const digestResult = (value) => digester.digestResult('tool', value, false);

it('gives a value and its JSON text the same evidence', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), fc.boolean(), (value, indented) => {
      const text = JSON.stringify(value, null, indented ? 2 : 0);
      expect(digestResult(text)).toEqual(digestResult(JSON.parse(text)));
      expect(digester.digestArguments('tool', text)).toEqual(digester.digestArguments('tool', JSON.parse(text)));
    }),
    { numRuns: 500 },
  );
});

it('reads anything into evidence that survives JSON', async () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withNullPrototype: true,
  });
  await fc.assert(
    fc.property(anything, (value) => {
      const evidence = [digestResult(value), digester.digestArguments('tool', value), digester.digestValue(value)];
      expect(JSON.parse(JSON.stringify(evidence))).toEqual(evidence);
    }),
    { numRuns: 500 },
  );
});

const buildCircular = (n) => {
  const node = { n, children: [] };
  node.children.push({ parent: node });
  return node;
};
const buildShared = (n) => Array.from({ length: 50 }).reduce((node) => ({ left: node, right: node }), { n });

it.each([
  ['a 10 MB text', (n) => `${'row 1 of the export\n'.repeat(500_000)}${n}`],
  ['10 MB of digits', (n) => `${'1'.repeat(1e7)}${n}`],
  ['10 MB of binary data', (n) => ({ image: Buffer.alloc(1e7, n) })],
  ['a BigInt', (n) => ({ total: BigInt(n) })],
  ['a buildCircular object', buildCircular],
  ['an object that is shared 2^50 times', buildShared],
  ['an Error', (n) => new Error(`code ${n}`)],
  ['a Map', (n) => new Map([['n', n]])],
])('tells two of %s apart, and knows one again', (_, make) => {
  expect(digestResult(make(1)).digest).toBe(digestResult(make(1)).digest);
  expect(digestResult(make(1)).digest).not.toBe(digestResult(make(2)).digest);
  expect(digester.digestValue(make(1))).not.toBe(digester.digestValue(make(2)));
});

it('stops at a depth that cannot overflow the stack', () => {
  const text = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
  expect(digestResult(text).digest).toBe(digestResult(text).digest);
});

it('keeps volatile parts in the exact digest', () => {
  for (const make of [(n) => `done in ${n}ms`, (n) => ({ ok: true, pid: n })]) {
    expect(digestResult(make(1)).digest).toBe(digestResult(make(2)).digest);
    expect(digestResult(make(1)).exact).not.toBe(digestResult(make(2)).exact);
  }
});

it('gives an input digest that depends on the key and the evidence', () => {
  const buildTurn = (value) => ({ calls: [{ tool: 'tool', failed: false, result: digestResult(value) }] });
  expect(computeInputDigest('a', buildTurn('x'))).toBe(computeInputDigest('a', buildTurn('x')));
  expect(
    new Set([
      computeInputDigest('a', buildTurn('x')),
      computeInputDigest('b', buildTurn('x')),
      computeInputDigest('a', buildTurn('y')),
    ]).size,
  ).toBe(3);
});
