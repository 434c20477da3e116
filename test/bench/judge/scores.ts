import type { Weights } from '../../../packages/ledger/src/progress/weights.ts';
import { type AssessedRun, detectStall } from './recordings.ts';

const MIN_LONG_RUN_TURNS = 25;

export interface Detection {
  run: AssessedRun;
  /** Where the first stall was detected. */
  iteration: number | undefined;
}

export interface Scores {
  successCount: number;
  /** Successful runs that were flagged before their last turn. */
  falseStopCount: number;
  longSuccessCount: number;
  longFalseStopCount: number;
  cappedCount: number;
  /** Capped runs that were flagged before their last turn. */
  caughtCount: number;
  cappedTurnCount: number;
  /** Turns of capped runs that came after the flag. */
  savedTurnCount: number;
  caseCount: number;
  wrongCaseCount: number;
}

export const detectStalls = (runs: readonly AssessedRun[], weights: Weights, creditFactor = 1): Detection[] =>
  runs.map((run) => ({ run, iteration: detectStall(run, weights, creditFactor) }));

export function computeScores(detections: readonly Detection[]): Scores {
  const scores: Scores = {
    successCount: 0,
    falseStopCount: 0,
    longSuccessCount: 0,
    longFalseStopCount: 0,
    cappedCount: 0,
    caughtCount: 0,
    cappedTurnCount: 0,
    savedTurnCount: 0,
    caseCount: 0,
    wrongCaseCount: 0,
  };
  for (const { run, iteration } of detections) {
    const turnCount = run.assessments.length;
    const savedTurnCount = turnCount - (iteration ?? turnCount);
    const flagCount = Number(savedTurnCount > 0);
    if (run.expect) {
      const isRight = run.expect.stalled ? (iteration ?? Infinity) <= (run.expect.by_turn ?? turnCount) : !iteration;
      scores.caseCount++;
      scores.wrongCaseCount += Number(!isRight);
    } else if (run.outcome === 'success') {
      scores.successCount++;
      scores.falseStopCount += flagCount;
      if (turnCount < MIN_LONG_RUN_TURNS) continue;
      scores.longSuccessCount++;
      scores.longFalseStopCount += flagCount;
    } else if (run.outcome === 'budget') {
      scores.cappedCount++;
      scores.caughtCount += flagCount;
      scores.cappedTurnCount += turnCount;
      scores.savedTurnCount += savedTurnCount;
    }
  }
  return scores;
}
