// Coordinate ascent from fixed starting values, so that a fit owes nothing to the runs that it was not given.
import type { Weights } from '../../../packages/ledger/src/progress/weights.ts';
import type { AssessedRun } from './recordings.ts';
import { computeScores, detectStalls } from './scores.ts';

const INITIAL_WEIGHTS: Weights = {
  startCredit: 10,
  progress: 2,
  setback: -1,
  sameOutcome: -2,
  repeat: -4,
  streak: -1,
  maxWaste: 18,
};
const STEP = 0.25;
const STEP_MULTIPLES = [-4, -2, -1, 1, 2, 4];
const MAX_PASSES = 5;
/** The objective is averaged over these, which favours weights that do not sit on the edge of a single run. */
const CREDIT_FACTORS = [0.9, 0.95, 1, 1.05, 1.1];
/** The objective's terms, relative to the share of capped runs that are caught. */
const SAVED_WEIGHT = 2;
const FALSE_STOP_WEIGHT = 35;
const WRONG_CASE_WEIGHT = 0.05;
const DISTANCE_WEIGHT = 0.001;

const NAMES = Object.keys(INITIAL_WEIGHTS) as (keyof Weights)[];

function computeObjective(runs: readonly AssessedRun[], weights: Weights): number {
  let total = 0;
  for (const creditFactor of CREDIT_FACTORS) {
    const scores = computeScores(detectStalls(runs, weights, creditFactor));
    total +=
      scores.caughtCount / (scores.cappedCount || 1) +
      (SAVED_WEIGHT * scores.savedTurnCount) / (scores.cappedTurnCount || 1) -
      (FALSE_STOP_WEIGHT * scores.falseStopCount) / (scores.successCount || 1) -
      WRONG_CASE_WEIGHT * scores.wrongCaseCount;
  }
  const distance = NAMES.reduce((sum, name) => sum + (weights[name] - INITIAL_WEIGHTS[name]) ** 2, 0);
  return total / CREDIT_FACTORS.length - DISTANCE_WEIGHT * distance;
}

export function fitWeights(runs: readonly AssessedRun[]): Weights {
  let best = { weights: INITIAL_WEIGHTS, objective: computeObjective(runs, INITIAL_WEIGHTS) };
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const bestBeforePass = best;
    for (const name of NAMES) {
      const start = best.weights;
      for (const multiple of STEP_MULTIPLES) {
        const weights = { ...start, [name]: start[name] + multiple * STEP };
        if (weights[name] * INITIAL_WEIGHTS[name] < 0) continue;
        const objective = computeObjective(runs, weights);
        if (objective > best.objective) best = { weights, objective };
      }
    }
    if (best === bestBeforePass) break;
  }
  return best.weights;
}
