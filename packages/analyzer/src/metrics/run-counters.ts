import type { Clock } from '../common/clock.ts';
import { DAY } from '../common/time.ts';
import { NO_TOOL } from '../model/classify-run.ts';
import { OVERFLOW_LABEL_VALUE } from '../model/limits.ts';
import type { RunSummary } from '../model/run-record.ts';
import type { IngestStore } from '../store/ingest-store.ts';
import { METRICS } from './catalogue.ts';
import { type Family, toLabels } from './family.ts';
import { LabelSet, type RunLabels } from './label-set.ts';
import type { SelfMetrics } from './self-metrics.ts';
import { RUN_COUNTER_NAMES, type RunCounterName } from './series.ts';

type LabelledRun = Pick<RunSummary, 'service' | 'environment' | 'task_class'>;

const MAX_LABEL_LENGTH = 200;
const MAX_TOOLS_PER_LABEL_SET = 100;
/** A service that puts ids in its task classes must not take the label sets of the others. */
const MAX_SHARE_PER_SERVICE = 0.5;
/** Past `maxLabelSets`, this many more label sets keep their service and environment. */
const MAX_OVERFLOW_SETS = 100;
/** A label set that counts nothing for this long is deleted. */
const MAX_UNUSED_MS = 14 * DAY;

/** Two values that differ only in a lone surrogate would otherwise be written as the same series twice. */
const toLabel = (value: string): string => value.slice(0, MAX_LABEL_LENGTH).toWellFormed();

/** The run metrics. They are saved in the transaction that saves the runs, so a restart changes no total. */
export class RunCounters {
  readonly #store: IngestStore;
  readonly #selfMetrics: SelfMetrics;
  readonly #clock: Clock;
  readonly #maxLabelSets: number;
  readonly #sets = new Map<string, LabelSet>();
  readonly #setCountByService = new Map<string, number>();
  /** The sets that the current transaction has changed, each with its serialized series from before. */
  readonly #changed = new Map<LabelSet, string>();
  /** Consecutive runs mostly have the same labels. */
  #latestSet: LabelSet | undefined;

  constructor(store: IngestStore, selfMetrics: SelfMetrics, clock: Clock, maxLabelSets: number) {
    this.#store = store;
    this.#selfMetrics = selfMetrics;
    this.#clock = clock;
    this.#maxLabelSets = maxLabelSets;
    for (const row of store.readCounters()) {
      const set = this.#createSet(JSON.parse(row.labels));
      set.restore(row.series);
      // A scraper may have read the stored totals.
      set.expose();
    }
  }

  /** The label set that `run` counts under. From now on its series are exposed, initially at zero. */
  getLabelSet(run: LabelledRun): LabelSet {
    const labels = this.#latestSet?.labels;
    if (labels?.[2] !== run.task_class || labels[0] !== run.service || labels[1] !== run.environment)
      this.#latestSet = this.#findOrCreateSet(run);
    return this.#latestSet as LabelSet;
  }

  #findOrCreateSet(run: LabelledRun): LabelSet {
    const service = toLabel(run.service);
    const environment = toLabel(run.environment);
    const labels = [service, environment, toLabel(run.task_class)] as const;
    const known = this.#sets.get(labels.join('\0'));
    if (known) return known;
    const hasCapacity = (this.#setCountByService.get(service) ?? 0) < this.#maxLabelSets * MAX_SHARE_PER_SERVICE;
    if (hasCapacity && this.#sets.size < this.#maxLabelSets) return this.#createSet(labels);

    let overflow: RunLabels = [service, environment, OVERFLOW_LABEL_VALUE];
    if (!this.#sets.has(overflow.join('\0')) && this.#sets.size >= this.#maxLabelSets + MAX_OVERFLOW_SETS) {
      overflow = [OVERFLOW_LABEL_VALUE, OVERFLOW_LABEL_VALUE, OVERFLOW_LABEL_VALUE];
    }
    return this.#sets.get(overflow.join('\0')) ?? this.#createSet(overflow);
  }

  /** Call before adding to `set`, so that the change is saved or rolled back with the transaction. */
  beginChange(set: LabelSet): LabelSet {
    if (!this.#changed.has(set)) this.#changed.set(set, set.serialize());
    return set;
  }

  countLabelLimits(set: LabelSet, run: LabelledRun): void {
    if (set.labels[2] === OVERFLOW_LABEL_VALUE) this.#selfMetrics.countLimit('label_sets');
    if (Math.max(run.service.length, run.environment.length, run.task_class.length) > MAX_LABEL_LENGTH) {
      this.#selfMetrics.countLimit('label_length');
    }
  }

  addByTool(set: LabelSet, metric: RunCounterName, tool: string, amount: number): void {
    const values = [toLabel(tool)];
    const toolCount = set.countSeries(metric) - Number(set.has(metric, [NO_TOOL]));
    const isWithinLimit = toolCount < MAX_TOOLS_PER_LABEL_SET || set.has(metric, values);
    if (!isWithinLimit && amount > 0) this.#selfMetrics.countLimit('tool_labels');
    set.add(metric, isWithinLimit ? values : [OVERFLOW_LABEL_VALUE], amount);
  }

  /** Call inside the transaction that stores the counted runs. */
  save(): void {
    const now = this.#clock.getEpochMs();
    for (const set of this.#changed.keys()) this.#store.writeCounters(JSON.stringify(set.labels), set.serialize(), now);
  }

  onTransactionEnd(isCommitted: boolean): void {
    if (!isCommitted) for (const [set, serialized] of this.#changed) set.restore(serialized);
    this.#changed.clear();
  }

  deleteUnusedSets(): void {
    for (const key of this.#store.deleteCounters(this.#clock.getEpochMs() - MAX_UNUSED_MS)) {
      const labels: RunLabels = JSON.parse(key);
      if (this.#sets.delete(labels.join('\0'))) this.#adjustSetCount(labels, -1);
      this.#latestSet = undefined;
    }
  }

  /** A series that was created at `zeroSince` or later reads as zero. */
  collectFamilies(zeroSince: number): Family[] {
    const sets = [...this.#sets.values()];
    for (const set of sets) set.expose();
    return [
      ...RUN_COUNTER_NAMES.map((metric) => ({
        definition: METRICS[metric],
        samples: sets.flatMap((set) => [...set.collectSamples(metric, zeroSince)]),
      })),
      {
        definition: METRICS.stalledRuns,
        samples: sets.map((set) => ({ labels: toLabels(METRICS.stalledRuns, set.labels), value: set.stalledRunCount })),
      },
    ];
  }

  #createSet(labels: RunLabels): LabelSet {
    const set = new LabelSet(labels, this.#clock);
    this.#sets.set(labels.join('\0'), set);
    this.#adjustSetCount(labels, 1);
    return set;
  }

  #adjustSetCount([service]: RunLabels, change: number): void {
    this.#setCountByService.set(service, (this.#setCountByService.get(service) ?? 0) + change);
  }
}
