import type { DeltaKind, StallKind } from '../common/vocabulary.ts';

export interface Stall {
  kind: StallKind;
  /** The first iteration that made no progress. */
  sinceIteration: number;
  detectedAtIteration: number;
  recoveredAtIteration?: number;
}

export interface Verdict {
  iteration: number;
  deltaKind: DeltaKind;
  /** False while a stall is in force. */
  allowedNext: boolean;
  /** The stall in force. */
  stall?: Stall;
  /** The earlier iteration that this one repeats. */
  repeatsIteration?: number;
  /** Why, in iteration numbers and tool names. Absent where the delta kind says it all. */
  explanation?: string;
}
