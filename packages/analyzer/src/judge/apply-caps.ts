import type { RunRecord } from '../model/run-record.ts';
import { toBudgetRecord } from './create-record.ts';
import type { ObservedCaps } from './observed-caps.ts';
import { type CapQuestion, resolveCapQuestion } from './stop-reason.ts';

/** Revises the stop reason of `record`, which was closed with `question` open, by the caps that other runs show. */
export function applyObservedCaps(record: RunRecord, question: CapQuestion, caps: ObservedCaps): RunRecord {
  const { endsOn, toolTurnCount } = question;
  const finding =
    endsOn === 'tools' ? caps.findCutOff(record, toolTurnCount) : caps.findForcedAnswer(record, toolTurnCount);
  const stop = resolveCapQuestion(question, finding, record.stalled);
  if (!stop || (stop.reason === 'success' && record.stop_reason === 'success')) return record;
  return { ...record, stop_reason: stop.reason, inferred: stop.inferred, budget: toBudgetRecord(stop.budget) };
}
