import { DEFAULT_TASK_CLASS } from '@loopledger/ledger';
import type { RunRecord } from '../model/run-record.ts';

const MAX_TOOL_COUNT = 20_000;
const MAX_RESTORED_RUN_COUNT = 1000;
/** A tool that so many classes share tells nothing about a run. */
const MAX_CLASSES_PER_TOOL = 16;

function listToolKeys({ service, turns }: RunRecord): string[] {
  const tools = new Set<string>();
  for (const { calls } of turns) for (const { tool } of calls) tools.add(tool);
  return [...tools].map((tool) => `${service}\0${tool}`);
}

/**
 * Most producers name an agent only on its own span, which ends last, but a stall is counted while the run goes on.
 * So an open run takes the task class of the finished runs of its service that called the same tools.
 */
export class KnownClasses {
  readonly #classesByTool = new Map<string, Set<string>>();

  /** Learns from the stored runs of an earlier process. `runs` are newest first. */
  restore(runs: Iterable<RunRecord>): void {
    for (const run of Iterator.from(runs).take(MAX_RESTORED_RUN_COUNT)) {
      if (run.stop_reason !== 'continue' && !run.abandoned) this.learn(run);
    }
  }

  learn(finished: RunRecord): void {
    if (this.#classesByTool.size > MAX_TOOL_COUNT) this.#classesByTool.clear();
    for (const key of listToolKeys(finished)) {
      const classes = this.#classesByTool.get(key) ?? new Set<string>();
      if (classes.size < MAX_CLASSES_PER_TOOL) this.#classesByTool.set(key, classes.add(finished.task_class));
    }
  }

  /** Changes nothing where the run has a class, or its tools fit several or none. */
  classify(open: RunRecord): RunRecord {
    if (open.task_class !== DEFAULT_TASK_CLASS) return open;
    const distinctive = listToolKeys(open)
      .flatMap((key) => this.#classesByTool.get(key) ?? [])
      .filter((classes) => classes.size < MAX_CLASSES_PER_TOOL);
    const [only, other] = [...(distinctive[0] ?? [])].filter((name) =>
      distinctive.every((classes) => classes.has(name)),
    );
    return only !== undefined && other === undefined ? { ...open, task_class: only } : open;
  }
}
