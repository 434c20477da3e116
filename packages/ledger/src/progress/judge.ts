import type { TurnEvidence } from '../common/evidence.ts';
import type { Config } from '../config/config.ts';
import { explainFinding } from './explain.ts';
import { FINDINGS } from './findings.ts';
import { resolvePolicy } from './policy.ts';
import { StallDetector, type StallState } from './stall-detector.ts';
import { type AssessorState, TurnAssessor, type TurnCounters } from './turn-assessor.ts';
import type { Stall, Verdict } from './types.ts';
import { WEIGHTS } from './weights.ts';

/** All that a judge remembers. Bounded in size, and survives JSON. */
export interface JudgeState extends AssessorState {
  standing: TurnCounters & StallState & { comparedTurns: number; blindTurns: number };
}

/** Judges one run, a turn at a time, and is the gate on its next turn. */
export class Judge {
  readonly #assessor: TurnAssessor;
  readonly #detector: StallDetector;
  #comparedTurnCount: number;
  #blindTurnCount: number;

  constructor(config: Config, taskClass: string, state?: JudgeState) {
    const saved = state && structuredClone(state);
    const policy = resolvePolicy(config, taskClass);
    // Both keep their keys in the one saved object.
    this.#assessor = new TurnAssessor(config, policy, saved, saved?.standing);
    this.#detector = new StallDetector(policy, WEIGHTS, saved?.standing);
    this.#comparedTurnCount = saved?.standing.comparedTurns ?? 0;
    this.#blindTurnCount = saved?.standing.blindTurns ?? 0;
  }

  /** The run's first stall, kept after a recovery. */
  get firstStall(): Stall | undefined {
    return this.#detector.state.firstStall;
  }

  /** False when most of the turns gave nothing to judge progress by. */
  get judged(): boolean {
    return this.#assessor.counters.iteration > 0 && this.#comparedTurnCount >= this.#blindTurnCount;
  }

  snapshot(): JudgeState {
    const counts = { comparedTurns: this.#comparedTurnCount, blindTurns: this.#blindTurnCount };
    const standing = { ...this.#assessor.counters, ...this.#detector.state, ...counts };
    return structuredClone({ ...this.#assessor.snapshot(), standing });
  }

  observe(turn: TurnEvidence): Verdict {
    const assessment = this.#assessor.assess(turn);
    const { iteration, finding, cycle } = assessment;
    const stall = this.#detector.add(assessment);
    const { deltaKind } = FINDINGS[finding.name];
    if (deltaKind === 'unknown') this.#blindTurnCount++;
    else if (finding.name !== 'answer') this.#comparedTurnCount++;
    return {
      iteration,
      deltaKind,
      allowedNext: !stall,
      stall,
      repeatsIteration: deltaKind === 'no-progress' ? finding.earlier : undefined,
      explanation: explainFinding(iteration, finding, this.#assessor.counters.trail, cycle),
    };
  }
}
