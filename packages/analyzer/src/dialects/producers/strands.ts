import type { Termination } from '@loopledger/ledger';
import type { Dialect } from '../dialect.ts';
import { readEventOutput } from '../gen-ai-events.ts';
import { readMessages } from '../messages.ts';
import { ATTR_GEN_AI_OUTPUT_MESSAGES } from '../semconv.ts';
import { readStatedTermination } from '../termination.ts';
import { toText } from '../values.ts';
import { genAi } from './gen-ai.ts';

/** The stop reasons that only Strands has. */
const TERMINATIONS = new Map<unknown, Termination>([
  ['limit_turns', { reason: 'budget-exhausted', budget: { resource: 'turns' } }],
  ['limit_total_tokens', { reason: 'budget-exhausted', budget: { resource: 'tokens' } }],
  ['limit_output_tokens', { reason: 'budget-exhausted', budget: { resource: 'tokens' } }],
  ['limit_structured_output_attempts', { reason: 'budget-exhausted' }],
  ['checkpoint', { reason: 'unknown' }],
]);

/** Strands Agents, whose agent span gives the stop reason as the finish reason of its output. */
export const strands: Dialect = {
  ...genAi,
  name: 'strands',
  hint: 'Remove gen_ai_unredacted_attributes from OTEL_SEMCONV_STABILITY_OPT_IN, and keep span events in the export.',

  getRole: (span) => (span.scope.startsWith('strands') ? genAi.getRole(span) : undefined),

  readContainer(span) {
    const parsed = genAi.readContainer(span);
    if (genAi.getRole(span) !== 'agent' || span.failed) return parsed;
    const output = readMessages(span.attributes.get(ATTR_GEN_AI_OUTPUT_MESSAGES)) ?? readEventOutput(span.events);
    // The TypeScript SDK writes camel case.
    const reason = toText(output?.at(-1)?.finishReason)
      ?.replace(/(?<=[a-z])[A-Z]/g, '_$&')
      .toLowerCase();
    parsed.ending ??= TERMINATIONS.get(reason) ?? readStatedTermination(reason);
    return parsed;
  },
};
