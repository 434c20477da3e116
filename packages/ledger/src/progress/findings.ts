import type { DeltaKind } from '../common/vocabulary.ts';
import type { Weights } from './weights.ts';

interface FindingRule {
  deltaKind: DeltaKind;
  /** The credit that a turn with this finding earns or spends: fixed, or the name of a fitted weight. */
  credit: number | keyof Weights;
  /** What the turn adds to the count of unproductive turns. */
  waste: number;
  /** Healthy runs have several such turns in a row, so a streak of them costs nothing extra. */
  isRoutine: boolean;
}

const defineRule = (deltaKind: DeltaKind, credit: FindingRule['credit'] = 0, waste = 0): FindingRule => ({
  deltaKind,
  credit,
  waste,
  isRoutine: true,
});
const defineWeakWaste = (credit: number, waste = 1): FindingRule => defineRule('no-progress', credit, waste);
const defineWaste = (credit: FindingRule['credit']): FindingRule => ({
  deltaKind: 'no-progress',
  credit,
  waste: 1,
  isRoutine: false,
});

/** All that a turn can amount to, best first: a batch is as good as its best call. */
export const FINDINGS = {
  'measure-moved': defineRule('state-change', 2),
  'changed-check': defineRule('validation-change', 'progress'),
  'new-write': defineRule('state-change', 3),
  'new-result': defineRule('evidence-change', 'progress'),
  'completed-item': defineRule('state-change', 2),
  'changed-failure': defineRule('validation-change', 0, 1),
  'another-message': defineRule('state-change'),
  'new-item': defineRule('evidence-change'),
  'new-failure': defineRule('validation-change', 'setback', 1),
  'repeated-action': defineRule('state-change'),
  'first-miss': defineRule('evidence-change', 'setback', 1),
  'same-for-new-target': defineRule('evidence-change'),
  reread: defineRule('evidence-change'),
  answer: defineRule('state-change', 0, 1),
  unrecorded: defineRule('unknown'),
  waiting: defineRule('retry'),
  'possible-outage': defineRule('retry'),
  transient: defineRule('retry'),
  note: defineWeakWaste(0, 0),
  bookkeeping: defineWeakWaste(-1.5, 0),
  return: defineWeakWaste(-1, 0.5),
  refresher: defineWeakWaste(-2, 0.5),
  'missing-target': defineWeakWaste(-1),
  'known-state': defineWeakWaste(-1),
  'repeated-gesture': defineWeakWaste(-1),
  'failure-streak': defineWeakWaste(-1),
  talk: defineWeakWaste(-1.5),
  'known-parts': defineWaste('sameOutcome'),
  'another-miss': defineWaste('sameOutcome'),
  'reworded-message': defineWaste(-2),
  'paraphrased-result': defineWaste(-2),
  'measure-still': defineWeakWaste(-2),
  'same-output': defineWaste('sameOutcome'),
  'same-result': defineWaste('sameOutcome'),
  'same-failure': defineWeakWaste(-1),
  'same-exception': defineWaste('sameOutcome'),
  'failing-check': defineWaste('sameOutcome'),
  'revisited-state': defineWaste(-4),
  revisit: defineWaste('repeat'),
  repeat: defineWaste('repeat'),
  'repeated-failure': defineWaste('repeat'),
  'actions-spent': defineWaste(0),
  'retries-spent': defineWaste(0),
} satisfies Record<string, FindingRule>;

export type FindingName = keyof typeof FINDINGS;

export interface Finding {
  name: FindingName;
  /** The iteration that showed the same before. */
  earlier?: number;
  /** How often the same outcome has recurred before. */
  recurrences?: number;
  /** For a failing check: the attempts that have failed this way, and the iteration of the second. */
  failures?: { count: number; since: number };
  /** For a new result: the share of its lines or records that are new. */
  novelty?: number;
  /** For a new result: its request has been made before. */
  repeatsRequest?: boolean;
  /** For a new result or write: how similar its request is to a recent one, from 0 to 1. */
  similarity?: number;
}

const RANKS = new Map(Object.keys(FINDINGS).map((name, rank) => [name, rank]));

/** A total order, so that the order of calls within a batch does not matter. */
const compareFindings = (a: Finding, b: Finding): number =>
  (RANKS.get(a.name) ?? 0) - (RANKS.get(b.name) ?? 0) ||
  (b.failures?.count ?? 0) - (a.failures?.count ?? 0) ||
  (b.earlier ?? 0) - (a.earlier ?? 0) ||
  (b.novelty ?? 0) - (a.novelty ?? 0) ||
  Number(a.repeatsRequest ?? false) - Number(b.repeatsRequest ?? false) ||
  (a.similarity ?? 0) - (b.similarity ?? 0) ||
  (a.recurrences ?? 0) - (b.recurrences ?? 0) ||
  (a.failures?.since ?? 0) - (b.failures?.since ?? 0);

export function selectBestFinding(findings: readonly Finding[]): Finding {
  const best = findings.reduce((a, b) => (compareFindings(a, b) <= 0 ? a : b));
  // An edit is worth nothing when the check beside it fails as before.
  const checks = best.name === 'new-write' ? findings.filter((finding) => finding.failures) : [];
  return checks.length > 0 ? selectBestFinding(checks) : best;
}
