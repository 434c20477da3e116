import { type FinalStopReason, UNRATED_STOP_REASONS } from '@loopledger/ledger';
import { DAY, MINUTE } from '../common/time.ts';
import { OVERFLOW_LABEL_VALUE } from '../model/limits.ts';
import type { ClassLabels } from '../store/alert-record.ts';
import type { AlertStore } from '../store/alert-store.ts';
import { RISE_ALERTS, type RiseStopReason } from './parameters.ts';
import type { CumulativeCounter } from './rise.ts';
import type { Task } from './task.ts';
import { Timeline } from './timeline.ts';

type CounterName = 'all' | 'rated' | RiseStopReason;

/** One service that puts ids in its task classes must leave capacity for the others. */
const MAX_SERVICE_SHARE = 0.5;
const MAX_OVERFLOW_CLASS_COUNT = 100;

export const getClassKey = ({ service, environment, task_class }: ClassLabels): string =>
  JSON.stringify([service, environment, task_class]);

export interface ClassCounts {
  readonly key: string;
  readonly labels: ClassLabels;
  /** Each array takes 10 KB, and is allocated with its first run. */
  readonly arrays: Map<CounterName, Uint32Array>;
}

function getCounterNames(stopReason: FinalStopReason): CounterName[] {
  if (UNRATED_STOP_REASONS.includes(stopReason)) return ['all'];
  const rise = RISE_ALERTS.find((alert) => alert.stopReason === stopReason);
  return rise ? ['all', 'rated', rise.stopReason] : ['all', 'rated'];
}

/**
 * A cache of the stored runs' counts by task class and by the minute in which they ended. A changed slot is recounted
 * from the store, so duplicates, corrections and backfills all end up where a restart would put them.
 */
export class RunCounts {
  readonly #store: AlertStore;
  readonly #maxClassCount: number;
  readonly #classes = new Map<string, ClassCounts>();
  readonly #classCountByService = new Map<string, number>();
  readonly #dirtyMinutes = new Set<number>();
  #timeline = new Timeline(0);
  /** Runs that ended before this minute are counted or in `#dirtyMinutes`. */
  #endMinute = Number.NEGATIVE_INFINITY;

  constructor(store: AlertStore, maxClassCount: number) {
    this.#store = store;
    this.#maxClassCount = maxClassCount;
  }

  get classes(): ClassCounts[] {
    return [...this.#classes.values()];
  }

  isStale(minute: number): boolean {
    return minute !== this.#endMinute || this.#dirtyMinutes.size > 0;
  }

  onRunChange(endedAt: number): void {
    const minute = Math.floor(endedAt / MINUTE);
    if (minute < this.#endMinute && minute >= this.#timeline.firstMinute) this.#dirtyMinutes.add(minute);
  }

  /** Past the limit, task classes share one whose name is `OVERFLOW_LABEL_VALUE`, as they do on the metrics. */
  getClass(labels: ClassLabels): ClassCounts {
    const known = this.#classes.get(getClassKey(labels));
    if (known) return known;
    const { service, environment, task_class } = labels;
    const serviceClassCount = this.#classCountByService.get(service) ?? 0;
    if (this.#classes.size < this.#maxClassCount && serviceClassCount < this.#maxClassCount * MAX_SERVICE_SHARE) {
      return this.#addClass({ service, environment, task_class });
    }
    const other = OVERFLOW_LABEL_VALUE;
    const overflow = { service, environment, task_class: other };
    const hasCapacity = this.#classes.size < this.#maxClassCount + MAX_OVERFLOW_CLASS_COUNT;
    return hasCapacity || this.#classes.has(getClassKey(overflow))
      ? this.#addClass(overflow)
      : this.#addClass({ service: other, environment: other, task_class: other });
  }

  deleteClass({ key, labels }: ClassCounts): void {
    this.#classes.delete(key);
    const remainingCount = (this.#classCountByService.get(labels.service) as number) - 1;
    if (remainingCount > 0) this.#classCountByService.set(labels.service, remainingCount);
    else this.#classCountByService.delete(labels.service);
  }

  getCounter({ arrays }: ClassCounts, name: CounterName): CumulativeCounter {
    return this.#timeline.toCumulativeCounter(arrays.get(name));
  }

  /** Brings the counts of the runs that ended before `minute` up to date. */
  *refresh(minute: number): Task {
    // The first call, or a step of the system clock.
    if (minute < this.#endMinute || minute > this.#endMinute + DAY / MINUTE) {
      for (const { arrays } of this.#classes.values()) arrays.clear();
      this.#dirtyMinutes.clear();
      this.#timeline = new Timeline(minute);
      this.#endMinute = this.#timeline.firstMinute;
    }
    this.#timeline.advance(
      minute,
      this.classes.flatMap(({ arrays }) => [...arrays.values()]),
    );
    for (; this.#endMinute < minute; this.#endMinute++) this.#dirtyMinutes.add(this.#endMinute);

    const dirtySlots = Map.groupBy(this.#dirtyMinutes, (dirty) => this.#timeline.getSlot(dirty));
    // Newest first, so that active task classes are admitted before the limit is reached.
    for (const [slot, minutes] of [...dirtySlots].sort(([a], [b]) => b - a)) {
      for (const dirty of minutes) this.#dirtyMinutes.delete(dirty);
      try {
        if (slot >= 0) yield* this.#recountSlot(slot);
      } catch (error) {
        this.#dirtyMinutes.add(minutes[0] as number);
        throw error;
      }
    }
  }

  *#recountSlot(slot: number): Task {
    for (const { arrays } of this.#classes.values()) for (const counts of arrays.values()) counts[slot] = 0;
    const [from, to] = [this.#timeline.getStartMinute(slot), this.#timeline.getStartMinute(slot + 1)];
    for (const rows of this.#store.iterateOutcomes(from * MINUTE, to * MINUTE)) {
      for (const row of rows) {
        const { arrays } = this.getClass(row);
        for (const name of getCounterNames(row.stop_reason)) {
          (arrays.getOrInsertComputed(name, Timeline.createCounts)[slot] as number) += row.run_count;
        }
      }
      yield;
    }
  }

  #addClass(labels: ClassLabels): ClassCounts {
    return this.#classes.getOrInsertComputed(getClassKey(labels), (key) => {
      this.#classCountByService.set(labels.service, (this.#classCountByService.get(labels.service) ?? 0) + 1);
      return { key, labels, arrays: new Map() };
    });
  }
}
