import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeFacts, encodeFacts } from './facts.ts';

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const text = fc.oneof(
  fc.constantFrom('', 'same', 'é', '\0', '\ud800', '"\\u0041'),
  fc.string({ unit: 'binary', maxLength: 80, size: 'max' }),
  fc.string({ minLength: 60, maxLength: 300 }),
);
const number = fc.oneof(fc.nat(70_000), fc.maxSafeNat(), fc.constantFrom(0.5, -1));
const verdict = fc.record({ deltaKind: text, allowedNext: fc.boolean(), explanation: optional(text) });
const loop = fc.record({
  run: optional(text),
  taskClass: optional(text),
  iteration: optional(number),
  resultBytes: optional(number),
  verdict: optional(verdict),
  totals: optional(
    fc.record({
      stopReason: optional(text),
      iterations: optional(number),
      toolCalls: optional(number),
      judged: optional(fc.boolean()),
      stalled: optional(fc.boolean()),
      inferred: optional(fc.boolean()),
    }),
  ),
});
const digest = fc.integer();
const result = fc.record({ digest, exact: digest, bytes: number, parts: fc.array(digest), retry: optional(text) });
const resultFields = { id: optional(text), failed: fc.boolean(), result: optional(result) };
const call = fc.record({
  ...resultFields,
  tool: text,
  arguments: optional(fc.record({ digest, request: digest, template: digest, role: optional(text) })),
  submits: optional(fc.constant(true)),
});
const oftenAbsent = (arbitrary) => fc.oneof(fc.constant(undefined), arbitrary);
const sharedResource = { service: 'billing', version: '', environment: 'prod' };
const fact = fc.record({
  id: text,
  parent: optional(text),
  kind: text,
  start: number,
  end: number,
  tokens: optional(number),
  resource: fc.oneof(
    fc.constantFrom(undefined, sharedResource),
    fc.record({ service: text, version: text, environment: text }),
  ),
  loop: optional(loop),
  call: optional(call),
  dialect: oftenAbsent(text),
  scope: oftenAbsent(text),
  name: oftenAbsent(text),
  finish: oftenAbsent(fc.constantFrom('tools', 'answer', 'length')),
  stepNumber: oftenAbsent(number),
  prompt: oftenAbsent(text),
  model: oftenAbsent(text),
  costUsd: oftenAbsent(number),
  tenant: oftenAbsent(text),
  conversationId: oftenAbsent(text),
  toolCalls: oftenAbsent(fc.array(call, { maxLength: 3 })),
  toolResults: oftenAbsent(fc.array(fc.record(resultFields), { maxLength: 3 })),
  unknownField: optional(text),
});

it('decodes the same facts from parts that were encoded separately and stored as bytes', async () => {
  await fc.assert(
    fc.property(fc.array(fc.array(fact, { maxLength: 5 }), { maxLength: 3 }), (parts) => {
      const stored = Buffer.from(parts.map(encodeFacts).join(''), 'latin1');
      expect(decodeFacts(stored.toString('latin1'))).toEqual(parts.flat());
    }),
    { numRuns: 300 },
  );
});
