import { getTermination, parseFinishReason } from '@loopledger/ledger';
import type { RunEnd } from '../core/run.ts';

/** How a run ends whose last model call left no tool call to run. A response without `finishReason` is an answer. */
export function classifyFinishReason(finishReason: string | null | undefined): RunEnd {
  return getTermination(finishReason ? parseFinishReason(finishReason) : 'answer');
}
