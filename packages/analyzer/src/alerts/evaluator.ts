import { DAY, HOUR, MINUTE } from '../common/time.ts';
import { OVERFLOW_LABEL_VALUE } from '../model/limits.ts';
import type { AlertName, AlertRecord, ClassLabels, Measurement } from '../store/alert-record.ts';
import type { RunStore } from '../store/store.ts';
import { type ConditionState, measureRunCountJump, StallHistory, updateConditionState } from './conditions.ts';
import { diagnoseRise } from './diagnosis.ts';
import { getRate } from './likelihood.ts';
import { ALERTS, RISE, RISE_ALERTS, RUN_COUNT, STALLED_RUNS } from './parameters.ts';
import { evaluateRise, type RiseState } from './rise.ts';
import { type ClassCounts, getClassKey, RunCounts } from './run-counts.ts';
import type { Task } from './task.ts';

export interface EvaluatorOptions {
  maxClassCount: number;
  /** Runs that ended longer ago than this are history: they start no alert. At least an hour. */
  backfillAgeMs?: number;
  /** Lower bounds on baseline rates, by `TASK_CLASS` or `SERVICE/TASK_CLASS`. */
  acceptedRates?: ReadonlyMap<string, number>;
}

/** Stored data. */
interface ClassState {
  LoopBudgetStopRateRising?: RiseState;
  LoopNoProgressStopRateRising?: RiseState;
  LoopRunCountJumped?: ConditionState;
  LoopRunsStalled?: ConditionState;
}

type FiringAlert = Omit<AlertRecord, 'id' | 'resolved_at'>;

/** When many task classes fire at once, the others are notified without a diagnosis and get it in later evaluations. */
const DIAGNOSIS_TIMEOUT_MS = 5000;
/** A diagnosis is repeated with more runs each time the alert's age has doubled, between these ages. */
const REDIAGNOSIS_AGE_MS = { min: 5 * MINUTE, max: DAY };

/** The onset is searched this many times its estimated age back, so that an earlier incident is not taken for it. */
const ONSET_SEARCH_FACTOR = 3;

const getAlertKey = (name: AlertName, classKey: string): string => name + classKey;

/** Decides which alerts fire, from the stored runs, and stores each transition with its notifications. */
export class AlertEvaluator {
  readonly #store: RunStore;
  readonly #options: EvaluatorOptions;
  readonly #backfillAgeMs: number;
  readonly #counts: RunCounts;
  readonly #stallHistory: StallHistory;
  readonly #states = new Map<string, ClassState>();
  /** By alert key. */
  readonly #nextDiagnosisAt = new Map<string, number>();
  #storedState: string;

  constructor(store: RunStore, options: EvaluatorOptions) {
    this.#store = store;
    this.#options = options;
    this.#backfillAgeMs = Math.max(options.backfillAgeMs ?? 0, HOUR);
    this.#counts = new RunCounts(store.alerts, options.maxClassCount);
    this.#stallHistory = new StallHistory(store.alerts);
    this.#storedState = store.alerts.readState() ?? '[]';
    for (const [labels, state] of JSON.parse(this.#storedState) as [ClassLabels, ClassState][]) {
      this.#states.set(this.#counts.getClass(labels).key, state);
    }
    store.onFinishedRunChange = (endedAt) => this.#counts.onRunChange(endedAt);
  }

  /** True in a new minute, and when runs have arrived for an earlier one. */
  isDue(now: number): boolean {
    return this.#counts.isStale(Math.floor(now / MINUTE));
  }

  /** Evaluates the complete minutes before `now`. */
  *evaluate(now: number): Task {
    const minute = Math.floor(now / MINUTE);
    yield* this.#counts.refresh(minute);
    const stalledCounts = this.#countStalledRuns(now);
    const stored = new Map(
      this.#store.alerts.listFiring().map((alert) => [getAlertKey(alert.name, getClassKey(alert)), alert]),
    );

    const firing = new Map<string, FiringAlert>();
    for (const counts of this.#counts.classes) {
      const measurements = this.#evaluateClass(counts, stalledCounts.get(counts.key) ?? 0, minute);
      for (const [name, current] of measurements) {
        const key = getAlertKey(name, counts.key);
        const measurement = current ?? stored.get(key)?.measurement;
        if (!measurement) continue;
        firing.set(key, { ...counts.labels, name, fired_at: now, diagnosis: null, ...stored.get(key), measurement });
      }
      yield;
    }
    try {
      yield* this.#diagnoseAlerts(firing, now);
    } finally {
      // An error in a diagnosis must not suppress the alerts.
      this.#saveEvaluation(firing, stored, stalledCounts, now);
    }
  }

  #saveEvaluation(
    firing: Map<string, FiringAlert>,
    stored: Map<string, AlertRecord>,
    stalledCounts: Map<string, number>,
    now: number,
  ): void {
    const { alerts } = this.#store;
    const classes = this.#counts.classes.filter(({ key }) => this.#states.has(key));
    const state = JSON.stringify(classes.map(({ key, labels }) => [labels, this.#states.get(key)]));
    this.#store.transaction(() => {
      for (const [key, { id }] of stored) if (!firing.has(key)) alerts.resolve(id, now);
      for (const [key, alert] of firing) this.#saveAlert(alert, stored.get(key));
      if (state !== this.#storedState) alerts.writeState(state);
      this.#stallHistory.record(Math.floor(now / MINUTE), stalledCounts);
      alerts.prune(now);
    });
    this.#storedState = state;
  }

  #saveAlert(alert: FiringAlert, previous: AlertRecord | undefined): void {
    const { alerts } = this.#store;
    if (!previous) {
      alerts.insertFiring(alert);
      return;
    }
    alerts.updateFiring({ ...previous, ...alert });
    // An alert may fire on fewer runs than it takes to find its cause, so a new conclusion is sent as an update.
    const [before, after] = [previous.diagnosis?.causes[0], alert.diagnosis?.causes[0]];
    if (before?.dimension !== after?.dimension || before?.value !== after?.value) {
      alerts.enqueueNotifications(previous.id, 'firing');
    }
  }

  #countStalledRuns(now: number): Map<string, number> {
    const counts = new Map<string, number>();
    for (const row of this.#store.alerts.countOpenRuns({ progress: 'stuck', from: now - this.#backfillAgeMs })) {
      const { key } = this.#counts.getClass(row);
      counts.set(key, (counts.get(key) ?? 0) + row.run_count);
    }
    return counts;
  }

  /** Updates the task class's state. Returns its firing alerts, each with a measurement if its condition holds now. */
  #evaluateClass(counts: ClassCounts, stalledCount: number, minute: number): [AlertName, Measurement | undefined][] {
    const state: ClassState = this.#states.get(counts.key) ?? {};
    const runs = this.#counts.getCounter(counts, 'all');
    const jump = measureRunCountJump(runs, minute);
    const stall = this.#stallHistory.measure(counts.key, stalledCount, runs, minute);
    const isActive = runs(minute) > runs(minute - Math.ceil(this.#backfillAgeMs / MINUTE));
    const measurements = {
      ...this.#evaluateRises(counts, state, isActive, minute),
      LoopRunCountJumped: jump,
      LoopRunsStalled: stall,
    };
    state.LoopRunCountJumped = updateConditionState(state.LoopRunCountJumped, !!jump, minute, RUN_COUNT);
    state.LoopRunsStalled = updateConditionState(state.LoopRunsStalled, !!stall, minute, STALLED_RUNS);

    if (Object.values(state).some(Boolean)) this.#states.set(counts.key, state);
    else {
      this.#states.delete(counts.key);
      if (runs(minute) === 0 && stalledCount === 0) this.#counts.deleteClass(counts);
    }
    const names = Object.keys(ALERTS) as AlertName[];
    return names.filter((name) => state[name]?.isFiring).map((name) => [name, measurements[name]]);
  }

  #evaluateRises(
    counts: ClassCounts,
    state: ClassState,
    isActive: boolean,
    minute: number,
  ): Partial<Record<AlertName, Measurement>> {
    const { service, task_class } = counts.labels;
    const { acceptedRates } = this.#options;
    const acceptedRate = acceptedRates?.get(`${service}/${task_class}`) ?? acceptedRates?.get(task_class);
    const measurements: Partial<Record<AlertName, Measurement>> = {};
    for (const { name, stopReason } of RISE_ALERTS) {
      if (!state[name] && !(isActive && counts.arrays.has(stopReason))) continue;
      const [stops, rated] = [this.#counts.getCounter(counts, stopReason), this.#counts.getCounter(counts, 'rated')];
      const counters = { stops, others: (end: number) => rated(end) - stops(end) };
      const { state: next, rise } = evaluateRise(counters, minute, state[name], acceptedRate);
      if (rise && !isActive && !state[name]?.isFiring) continue;
      state[name] = next;
      if (!rise) continue;
      const start = minute - rise.windowMinutes;
      const value = (stops(minute) - stops(start)) / (rated(minute) - rated(start));
      measurements[name] = { value, baseline: getRate(rise.baseline), window_minutes: rise.windowMinutes };
    }
    return measurements;
  }

  *#diagnoseAlerts(firing: Map<string, FiringAlert>, now: number): Task {
    for (const key of this.#nextDiagnosisAt.keys()) if (!firing.has(key)) this.#nextDiagnosisAt.delete(key);
    const deadline = performance.now() + DIAGNOSIS_TIMEOUT_MS;
    // New alerts first, because their notifications are about to be sent.
    for (const [key, alert] of [...firing].sort(([, a], [, b]) => b.fired_at - a.fired_at)) {
      const { name, service, environment, task_class, fired_at, measurement, diagnosis } = alert;
      const stopReason = RISE_ALERTS.find((rise) => rise.name === name)?.stopReason;
      const ageMs = now - fired_at;
      if (!stopReason || task_class === OVERFLOW_LABEL_VALUE || ageMs > REDIAGNOSIS_AGE_MS.max) continue;
      if (now < (this.#nextDiagnosisAt.get(key) ?? 0) || performance.now() > deadline) continue;
      const estimatedAgeMs = diagnosis ? fired_at - diagnosis.onset_at : measurement.window_minutes * MINUTE;
      const next = yield* diagnoseRise(this.#store.reader, {
        scope: { service, environment, task_class, from: fired_at - RISE.historyMinutes * MINUTE, to: now },
        stopReason,
        minOnsetAt: fired_at - Math.max(HOUR, ONSET_SEARCH_FACTOR * estimatedAgeMs),
      });
      if (next) alert.diagnosis = next;
      this.#nextDiagnosisAt.set(key, now + Math.max(ageMs, REDIAGNOSIS_AGE_MS.min));
    }
  }
}
