// A fact holds each of these values as its index. Append new values, and never reorder them.
import type { DeltaKind, FinalStopReason, FinishKind } from '@loopledger/ledger';
import type { SpanRole } from '../../model/fact.ts';

export const STORED_SPAN_ROLES: readonly SpanRole[] = [
  'model',
  'tool',
  'link',
  'agent',
  'step',
  'part',
  'chain',
  'workflow',
  'log',
];

export const STORED_FINISH_KINDS: readonly (FinishKind | undefined)[] = [undefined, 'tools', 'answer'];

export const STORED_DELTA_KINDS: readonly DeltaKind[] = [
  'state-change',
  'evidence-change',
  'validation-change',
  'no-progress',
  'retry',
  'unknown',
];

export const STORED_STOP_REASONS: readonly (FinalStopReason | undefined)[] = [undefined, 'success', 'budget-exhausted'];
