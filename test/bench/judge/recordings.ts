// Reads recorded runs, and assesses their turns once, so that many sets of weights can be tried on them.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DEFAULT_CONFIG, Digester } from '../../../packages/ledger/src/index.ts';
import { POLICIES } from '../../../packages/ledger/src/progress/policy.ts';
import { StallDetector } from '../../../packages/ledger/src/progress/stall-detector.ts';
import { type Assessment, TurnAssessor } from '../../../packages/ledger/src/progress/turn-assessor.ts';
import type { Weights } from '../../../packages/ledger/src/progress/weights.ts';

interface RecordedTurn {
  /** A person's message that followed the turn. */
  user?: string;
  calls: { tool: string; args?: unknown; result?: unknown; error?: boolean }[];
}

export interface RecordedRun {
  id: string;
  source?: string;
  /** `budget` if the run hit a cap. */
  outcome?: 'success' | 'budget' | 'failure';
  /** Makes the run a labelled case. */
  expect?: { stalled: boolean; by_turn?: number };
  turns: RecordedTurn[];
}

export interface AssessedRun extends Omit<RecordedRun, 'turns'> {
  assessments: Assessment[];
}

/** `path` is a JSON array of runs, a gzipped JSON Lines file, or a directory of the latter. */
export function readRuns(path: string): RecordedRun[] {
  if (statSync(path).isDirectory()) {
    return readdirSync(path).flatMap((name) => (name.endsWith('.jsonl.gz') ? readRuns(join(path, name)) : []));
  }
  if (path.endsWith('.json')) return JSON.parse(readFileSync(path, 'utf8'));
  const lines = gunzipSync(readFileSync(path)).toString().split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function assessRun({ turns, ...labels }: RecordedRun): AssessedRun {
  const digester = new Digester(labels.id, DEFAULT_CONFIG);
  const assessor = new TurnAssessor(DEFAULT_CONFIG, POLICIES.default);
  const assessments = turns.map(({ calls }, index) =>
    assessor.assess({
      afterPerson: Boolean(turns[index - 1]?.user),
      calls: calls.map(({ tool, args, result, error = false }) => ({
        tool,
        failed: error,
        arguments: digester.digestArguments(tool, args),
        result: digester.digestResult(tool, result ?? '', error),
      })),
    }),
  );
  return { ...labels, assessments };
}

/** The iteration at which the run's first stall is detected. */
export function detectStall({ assessments }: AssessedRun, weights: Weights, creditFactor = 1): number | undefined {
  const detector = new StallDetector({ ...POLICIES.default, creditFactor }, weights);
  return assessments.find((assessment) => detector.add(assessment))?.iteration;
}
