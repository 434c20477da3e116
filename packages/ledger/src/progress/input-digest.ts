import { hash } from 'node:crypto';
import type { TurnEvidence } from '../common/evidence.ts';

/** `loop.input_digest`: the state and evidence that the previous turn left for the next one. */
export function computeInputDigest(key: string, previous: TurnEvidence | undefined): string {
  const calls = previous?.calls.map((call) => `${call.arguments?.digest}:${call.result?.digest}`).sort();
  return hash('sha256', `${key} ${previous?.stateDigest} ${calls}`).slice(0, 16);
}
