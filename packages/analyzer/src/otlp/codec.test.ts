import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildHttpSpan, serializeSpans } from '../../test-support/otlp-spans.ts';
import { getCodec, joinItems } from './codecs.ts';
import { decodeTraceRequest } from './decode-request.ts';

const value = fc.oneof(fc.string({ unit: 'grapheme' }), fc.boolean(), fc.integer(), fc.constant(0.25));
const spans = fc.array(
  fc
    .record({ service: fc.constantFrom('a', 'b'), scope: fc.constantFrom('x', 'y'), name: fc.string() })
    .map(buildHttpSpan),
  { minLength: 1 },
);
const toPlainSpan = ({ spanId, name, resource, scope, attributes }) => ({
  ...{ spanId, name, resource, scope },
  attributes: Object.fromEntries([...attributes.keys()].map((key) => [key, attributes.get(key)])),
});

it.each(['protobuf', 'json'])(
  'changes nothing but the added attribute when it splits %s and merges it again',
  async (encoding) => {
    const format = { signal: 'traces', encoding };
    const codec = getCodec(format);
    const decode = (body) => decodeTraceRequest(body, encoding).spans.map(toPlainSpan);
    await fc.assert(
      fc.property(spans, value, (sent, added) => {
        const body = serializeSpans(sent, encoding);
        const requests = codec
          .split(body)
          .map((item) => joinItems(format, [{ ...item, derivedAttributes: [['loop.x', added]] }]));
        const expected = decode(body);
        for (const span of expected) span.attributes['loop.x'] = added;
        expect(decode(codec.merge(requests))).toEqual(expected);
      }),
    );
  },
);
