import type { DeltaKind, Stall } from '@loopledger/ledger';
import type { ReportedTotals, ReportedVerdict } from '../model/fact.ts';

const isProgress = (delta: DeltaKind): boolean => delta !== 'no-progress' && delta !== 'retry' && delta !== 'unknown';

/** Fills in what a span left out of a stall. */
const completeStall = (stated: Partial<Stall>, seen: Stall): Stall => ({
  kind: stated.kind ?? seen.kind,
  sinceIteration: stated.sinceIteration ?? seen.sinceIteration,
  detectedAtIteration: stated.detectedAtIteration ?? seen.detectedAtIteration,
  recoveredAtIteration: stated.recoveredAtIteration ?? seen.recoveredAtIteration,
});

const createStall = (iteration: number, since = iteration): Stall => ({
  kind: 'no-progress',
  sinceIteration: since,
  detectedAtIteration: iteration,
});

/** Finds a run's first stall in its stated verdicts, which must be given in order. */
export class StallTracker {
  turnCount = 0;
  inForce = false;
  first: Stall | undefined;
  #wastedSince: number | undefined;

  onVerdict(iteration: number, { stall, deltaKind, allowedNext }: ReportedVerdict): void {
    this.turnCount++;
    if (deltaKind === 'no-progress') this.#wastedSince ??= iteration;
    else if (isProgress(deltaKind)) this.#wastedSince = undefined;
    // The last turn of a stalled run may be refused for its budget as well, and name only that.
    this.inForce = stall !== undefined || (this.inForce && !allowedNext && !isProgress(deltaKind));
    if (stall) this.first ??= completeStall(stall, createStall(iteration, this.#wastedSince));
    else if (this.first && !this.inForce) this.first.recoveredAtIteration ??= iteration;
  }
}

/** What the run's span says of its first stall goes before what its iterations show. */
export function getFirstStall(totals: ReportedTotals | undefined, seen: Stall | undefined): Stall | undefined {
  const stated = totals?.stall;
  if (!stated) return seen;
  const detectedAt = stated.detectedAtIteration;
  const isSameStall = seen && (detectedAt ?? seen.detectedAtIteration) === seen.detectedAtIteration;
  return completeStall(
    stated,
    isSameStall ? seen : createStall(detectedAt ?? totals.iterations ?? stated.sinceIteration ?? 1),
  );
}
