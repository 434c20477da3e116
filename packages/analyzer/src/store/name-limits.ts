import { GenerationalMap } from '@loopledger/ledger';
import { OVERFLOW_LABEL_VALUE } from '../model/limits.ts';
import type { RunAggregate } from '../model/run-aggregate.ts';
import type { RunRecord } from '../model/run-record.ts';
import { ROLLUP_FLAGS } from './run-constants.ts';

export const MAX_TASK_CLASSES = 2000;
export const MAX_TOOLS_AND_NODES = 5000;
/** A tenant's statistics are computed from this many of its rows, and from rollups of its own for all later runs. */
export const MAX_SCANNED_TENANT_RUNS = 5000;
const MIN_TRACKED_TENANTS = 10_000;

function admitName(known: Set<string>, maxSize: number, name: string): boolean {
  if (known.size < maxSize) known.add(name);
  return known.has(name);
}

/** Bounds the size of the rollups when names contain ids. The runs themselves keep their names. */
export class NameLimits {
  readonly #taskClasses = new Set<string>();
  readonly #toolsAndNodes = new Set<string>();
  /** Only a heuristic for speed: statistics are exact whichever runs get `tenantRollup`. */
  readonly #tenantRunCounts = new GenerationalMap<string, number>(MIN_TRACKED_TENANTS);

  get isFull(): boolean {
    return this.#taskClasses.size >= MAX_TASK_CLASSES || this.#toolsAndNodes.size >= MAX_TOOLS_AND_NODES;
  }

  /** Registers names that the rollups already contain. */
  addNames(taskClass: string, aggregate: RunAggregate): void {
    this.#taskClasses.add(taskClass);
    for (const [name] of [...aggregate.getRows('tools'), ...aggregate.getRows('nodes')]) this.#toolsAndNodes.add(name);
  }

  /** Registers a tenant that already has rollups. */
  addLargeTenant(tenant: string): void {
    this.#tenantRunCounts.set(tenant, MAX_SCANNED_TENANT_RUNS);
  }

  /** Registers the names of `run`, and returns its ROLLUP_FLAGS. */
  admitRun(run: RunRecord): number {
    const fits = (name: string) => admitName(this.#toolsAndNodes, MAX_TOOLS_AND_NODES, name);
    const allFit = run.turns.every(
      ({ node, calls }) => (node === null || fits(node)) && calls.every((call) => fits(call.tool)),
    );
    return (
      (admitName(this.#taskClasses, MAX_TASK_CLASSES, run.task_class) ? 0 : ROLLUP_FLAGS.taskClassOverflow) |
      (allFit ? 0 : ROLLUP_FLAGS.toolAndNodeOverflow) |
      (this.#countTenantRun(run) > MAX_SCANNED_TENANT_RUNS ? ROLLUP_FLAGS.tenantRollup : 0)
    );
  }

  #countTenantRun({ tenant, stop_reason }: RunRecord): number {
    if (!tenant || stop_reason === 'continue') return 0;
    const runCount = (this.#tenantRunCounts.get(tenant) ?? 0) + 1;
    this.#tenantRunCounts.set(tenant, runCount);
    return runCount;
  }
}

/** The run as the rollups count it. */
export function applyNameLimits(run: RunRecord, flags: number): RunRecord {
  const counted = flags & ROLLUP_FLAGS.taskClassOverflow ? { ...run, task_class: OVERFLOW_LABEL_VALUE } : run;
  if (!(flags & ROLLUP_FLAGS.toolAndNodeOverflow)) return counted;
  const turns = run.turns.map((turn) => ({
    ...turn,
    node: turn.node === null ? null : OVERFLOW_LABEL_VALUE,
    calls: turn.calls.map((call) => ({ ...call, tool: OVERFLOW_LABEL_VALUE })),
  }));
  return { ...counted, turns };
}
