import { memoizeByName } from './names.ts';
import type { BudgetStop, FinalStopReason } from './vocabulary.ts';

/** Every provider's and framework's spelling of each kind, in lower case and without separators. */
const SPELLINGS = {
  answer: 'stop stopsequence endturn complete completed eos eostoken',
  tools: 'toolcall toolcalls tooluse functioncall functioncalls',
  length: `length maxtokens maxtoken maxoutputtokens maxcompletiontokens modellength modelcontextwindowexceeded
    contextlengthexceeded`,
  refusal: `contentfilter contentfiltered refusal safety guardrail guardrailintervened guardrailintervention recitation
    blocklist prohibitedcontent spii language imagesafety imageprohibitedcontent imagerecitation modelarmor errortoxic`,
  error: `error failed servertimeout timeout schemaenforcementfailed malformedfunctioncall malformedmodeloutput
    malformedtooluse unexpectedtoolcall malformedresponse missingthoughtsignature insufficientsystemresource`,
  cancelled: 'abort aborted cancelled canceled',
  'message-limit': 'maxmessages',
  'tool-call-limit': 'toomanytoolcalls',
  deadline: 'reasoningdeadlineexceeded',
  /** The provider expects the response to be sent back, so that the turn can go on. */
  paused: 'pauseturn compaction steered',
} as const;

/** Why a model stopped generating. The analyzer stores these values. */
export type FinishKind = keyof typeof SPELLINGS | 'unrecognized';

export interface Termination {
  reason: FinalStopReason;
  budget?: BudgetStop;
}

const KIND_BY_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([kind, spellings]) =>
    spellings.split(/\s+/).map((spelling) => [spelling, kind as FinishKind]),
  ),
);

const TERMINATIONS: Record<FinishKind, Termination> = {
  answer: { reason: 'success' },
  tools: { reason: 'success' },
  length: { reason: 'budget-exhausted', budget: { resource: 'tokens' } },
  refusal: { reason: 'policy-blocked' },
  error: { reason: 'error' },
  cancelled: { reason: 'cancelled' },
  'message-limit': { reason: 'budget-exhausted', budget: { resource: 'turns' } },
  'tool-call-limit': { reason: 'budget-exhausted', budget: { resource: 'tool_calls' } },
  deadline: { reason: 'budget-exhausted', budget: { resource: 'deadline' } },
  paused: { reason: 'unknown' },
  unrecognized: { reason: 'unknown' },
};

/** Accepts any case and separator, and an enum's prefix, as in `FinishReason.STOP` or `FINISH_REASON_STOP`. */
export const parseFinishReason: (finishReason: string) => FinishKind = memoizeByName(
  (_, finishReason) =>
    KIND_BY_SPELLING.get(finishReason.toLowerCase().replace(/^.*\.|^finish_reason_|[^a-z]/g, '')) ?? 'unrecognized',
);

/** How a run ends whose last model call finished with `kind` and left no tool call to run. */
export function getTermination(kind: FinishKind): Termination {
  return { ...TERMINATIONS[kind] };
}
