import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { iterateAttributeReversed, iterateElementsReversed } from './json-tail.ts';

const text = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', ']', ',', 'a', '\n') });

test('gives the objects of any list, last first', async () => {
  const objects = fc.array(fc.dictionary(text, fc.oneof(text, fc.jsonValue())));
  await fc.assert(
    fc.property(objects, fc.constantFrom(0, 2), (list, indent) => {
      const json = JSON.stringify(list, null, indent);
      expect([...iterateElementsReversed(json)].reverse()).toEqual(JSON.parse(json));
    }),
  );
});

test('gives nothing for text that was cut off', () => {
  expect([...iterateElementsReversed('[{"role":"user"},{"role":"assis')]).toEqual([]);
});

test('gives the same from an attribute that is decoded only in part, wherever it is cut', async () => {
  const long = fc.tuple(fc.constantFrom('"', '\\', '}', 'é€'), fc.nat(6000)).map(([unit, times]) => unit.repeat(times));
  await fc.assert(
    fc.property(fc.array(fc.dictionary(text, fc.oneof(text, long), { maxKeys: 2 })), (list) => {
      const json = Buffer.from(JSON.stringify(list));
      const attributes = {
        get: () => json.toString(),
        textEnd: (_key, bytes) => (json.length > bytes ? json.subarray(-bytes).toString() : undefined),
      };
      expect([...iterateAttributeReversed(attributes, 'messages')].reverse()).toEqual(list);
    }),
  );
});
