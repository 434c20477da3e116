// test/stack/encodings.test.ts checks the same decompressors against a real Collector.
import * as fc from 'fast-check';
import snappy from 'snappyjs';
import { expect, it } from 'vitest';
import { BodyReader } from './body.ts';

const TEXT = Buffer.from('loop '.repeat(20));
const fromHex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');

const buildSnappyChunk = (type, data) => Buffer.concat([Buffer.from([type, data.length + 4, 0, 0, 0, 0, 0, 0]), data]);
const SNAPPY_STREAM = Buffer.concat([
  fromHex('ff060000 734e61507059'),
  buildSnappyChunk(0, snappy.compress(TEXT.subarray(0, 90))),
  buildSnappyChunk(1, TEXT.subarray(90)),
]);
// Five literals, a match of 90 bytes that overlaps its own output, and five more literals.
const LZ4_FRAME = fromHex('04224d18 604082 0f000000 5f 6c6f6f7020 0500 47 50 6c6f6f7020 00000000');
const BODIES = [
  ['snappy', snappy.compress(TEXT)],
  ['snappy', SNAPPY_STREAM],
  ['x-snappy-framed', SNAPPY_STREAM],
  ['lz4', LZ4_FRAME],
];

it.each(BODIES)('decompresses %s up to the limit, and refuses it when truncated', (name, body) => {
  expect(new BodyReader(TEXT.length).decompress(body, name)).toEqual(TEXT);
  expect(() => new BodyReader(TEXT.length - 1).decompress(body, name)).toThrow('--max-body');
  expect(() => new BodyReader(1000).decompress(body.subarray(0, -5), name)).toThrow(`not valid ${name}`);
});

it('either refuses a corrupted body or stays within the limit', async () => {
  const reader = new BodyReader(1000);
  await fc.assert(
    fc.property(fc.constantFrom(...BODIES), fc.nat(), fc.nat(255), ([name, original], offset, byte) => {
      const body = Buffer.from(original);
      body[offset % body.length] = byte;
      let length = 0;
      try {
        length = reader.decompress(body, name).length;
      } catch (error) {
        expect([400, 413]).toContain(error.response.status);
      }
      expect(length).toBeLessThanOrEqual(1000);
    }),
    { numRuns: 500 },
  );
});
