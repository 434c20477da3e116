import { GenerationalMap } from '@loopledger/ledger';
import type { Recorder, Run } from '../../core/run.ts';

const MAX_LOOP_COUNT = 1000;
/** Longer than a run waits for its next request. After a restart, a single process is trusted again. */
const DISTRIBUTED_DURATION_MS = 30 * 60_000;

/** What this process has seen of one of the app's loops, whose cap no adapter can read. */
export class ObservedLoop {
  #distributedUntil = 0;
  #maxContinuedTurnCount = 0;

  /** Whether a recent run began in another process, so that one without a further request may continue there. */
  get isDistributed(): boolean {
    return Date.now() < this.#distributedUntil;
  }

  onRunFromOtherProcess(): void {
    this.#distributedUntil = Date.now() + DISTRIBUTED_DURATION_MS;
  }

  /** Call when a run makes a request after `turnCount` consecutive turns with tool calls. */
  onContinuation(turnCount: number): void {
    this.#maxContinuedTurnCount = Math.max(this.#maxContinuedTurnCount, turnCount);
  }

  /** Whether a run has continued after `turnCount` turns. An exception or a condition ends a run there, not the cap. */
  isBelowCap(turnCount: number): boolean {
    return turnCount <= this.#maxContinuedTurnCount;
  }
}

const loopsByRecorder = new WeakMap<Recorder, GenerationalMap<string, ObservedLoop>>();

/** Runs belong to one loop if they have the same task class and tools. */
export function getObservedLoop(recorder: Recorder, { taskClass }: Run, toolNames: readonly string[]): ObservedLoop {
  const loops = loopsByRecorder.getOrInsertComputed(recorder, () => new GenerationalMap(MAX_LOOP_COUNT));
  const key = `${taskClass}\0${toolNames.join()}`;
  const loop = loops.get(key) ?? new ObservedLoop();
  loops.set(key, loop);
  return loop;
}
