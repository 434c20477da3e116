import type { TurnEvidence } from '../common/evidence.ts';
import type { GenerationalMap } from '../common/generational-map.ts';
import { hashText } from '../common/hash.ts';
import type { Finding } from './findings.ts';

export interface Measures {
  bestProgress?: number;
  /** The user's state and remaining work, by the iteration that last showed them. */
  seen: GenerationalMap<number, number>;
}

/** What the user's own measures say about a turn, if it has any. One that moved is enough. */
export function evaluateMeasures(measures: Measures, turn: TurnEvidence, iteration: number): Finding | undefined {
  const { progress, stateDigest, remainingDigest } = turn;
  if (progress === undefined && stateDigest === undefined && remainingDigest === undefined) return undefined;
  let moved = false;
  let revisited: number | undefined;
  if (progress !== undefined && Number.isFinite(progress) && progress > (measures.bestProgress ?? -Infinity)) {
    measures.bestProgress = progress;
    moved = true;
  }
  [stateDigest, remainingDigest].forEach((digest, kind) => {
    if (digest === undefined) return;
    const key = hashText(kind, digest);
    const earlier = measures.seen.get(key);
    measures.seen.set(key, iteration);
    if (earlier === undefined) moved = true;
    else if (earlier < iteration - 1) revisited = earlier;
  });
  if (moved) return { name: 'measure-moved' };
  return revisited === undefined ? { name: 'measure-still' } : { name: 'revisited-state', earlier: revisited };
}
