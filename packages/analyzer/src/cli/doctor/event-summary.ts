import type { DiagnosticEvent } from '@loopledger/ledger';

type EventOf<Type extends DiagnosticEvent['type']> = Extract<DiagnosticEvent, { type: Type }>;

export type EndedRun = EventOf<'run-end'>;

export interface RunGroup {
  framework: string;
  task_class: string;
  /** `open` for a run that never ended. */
  stop_reason: string;
  runs: number;
  iterations: number;
}

export interface DestinationStatus {
  url: string;
  exporter: 'private' | 'app';
  delivered_spans: number;
  /** The result of the latest request if it failed, or of any request whose spans were dropped. */
  error: string | null;
}

export interface LimitStatus extends Omit<EventOf<'limit'>, 'type'> {
  isEnforced: boolean;
}

/** Bounds each list, since names come from the app. */
const MAX_DISTINCT_ENTRIES = 200;
/** How many of the latest runs are looked up in the analyzer. */
const MAX_CHECKED_RUNS = 20;

/** Returns the entry for `key`, which is `initial` if it is new. Beyond the bound, a new entry is not kept. */
function upsertEntry<Entry>(entries: Map<string, Entry>, key: unknown[], initial: Entry): Entry {
  const text = JSON.stringify(key);
  if (entries.size < MAX_DISTINCT_ENTRIES) return entries.getOrInsert(text, initial);
  return entries.get(text) ?? initial;
}

/** The events of all of an app's processes, without repeats. */
export class EventSummary {
  readonly runtimes = new Set<string>();
  readonly hooks = new Map<string, EventOf<'hook'>>();
  readonly callsOutsideRuns = new Map<string, EventOf<'call-outside-run'> & { count: number }>();
  readonly limits = new Map<string, LimitStatus>();
  readonly destinations = new Map<string, DestinationStatus>();
  readonly warnings = new Map<string, string>();
  readonly latestRuns: EndedRun[] = [];
  analyzerUrl: string | undefined;
  abandonedRunCount = 0;
  isEnforced = false;
  readonly #runGroups = new Map<string, RunGroup>();
  readonly #openRuns = new Map<string, EventOf<'run-start'>>();
  readonly #droppedUrls = new Set<string>();
  #isLatestRunEnforced = false;

  add(event: DiagnosticEvent): void {
    switch (event.type) {
      case 'start':
        this.runtimes.add(event.runtime);
        this.analyzerUrl ??= event.analyzerUrl;
        break;
      case 'hook':
        upsertEntry(this.hooks, [event.name, event.version, event.problem], event);
        break;
      case 'call-outside-run':
        upsertEntry(this.callsOutsideRuns, [event.provider, event.model, event.reason], { ...event, count: 0 }).count++;
        break;
      case 'limit':
        this.#onLimit(event);
        break;
      case 'run-start':
        this.#openRuns.set(event.id, event);
        this.#isLatestRunEnforced = event.isEnforced;
        this.isEnforced ||= event.isEnforced;
        break;
      case 'run-discard':
        this.#openRuns.delete(event.id);
        break;
      case 'run-end':
        this.#onRunEnd(event);
        break;
      case 'destination':
        this.#getDestination(event.url).exporter = event.exporter;
        break;
      case 'export':
        this.#onExport(event);
        break;
      case 'warning':
        upsertEntry(this.warnings, [event.message], event.message);
    }
  }

  /** Call once, after the last event. */
  finish(): RunGroup[] {
    for (const start of this.#openRuns.values()) this.#countRun(start, 'open', 0);
    return [...this.#runGroups.values()];
  }

  #onLimit({ name, value, framework, problem }: EventOf<'limit'>): void {
    const isEnforced = this.#isLatestRunEnforced;
    const limit = upsertEntry(this.limits, [name, value, framework, isEnforced], {
      name,
      value,
      framework,
      isEnforced,
    });
    limit.problem ??= problem;
  }

  #onRunEnd(end: EndedRun): void {
    const start = this.#openRuns.get(end.id);
    this.#openRuns.delete(end.id);
    if (start) this.#countRun(start, end.stopReason, end.iterations);
    if (end.isAbandoned) this.abandonedRunCount++;
    if (this.latestRuns.push(end) > MAX_CHECKED_RUNS) this.latestRuns.shift();
  }

  #countRun({ framework, taskClass }: EventOf<'run-start'>, stopReason: string, iterations: number): void {
    const initial = { framework, task_class: taskClass, stop_reason: stopReason, runs: 0, iterations: 0 };
    const group = upsertEntry(this.#runGroups, [framework, taskClass, stopReason], initial);
    group.runs++;
    group.iterations += iterations;
  }

  #onExport({ url, spanCount, error }: EventOf<'export'>): void {
    const destination = this.#getDestination(url);
    if (!error) destination.delivered_spans += spanCount;
    if (error || !this.#droppedUrls.has(url)) destination.error = error ?? null;
    if (error && spanCount > 0) this.#droppedUrls.add(url);
  }

  #getDestination(url: string): DestinationStatus {
    return upsertEntry(this.destinations, [url], { url, exporter: 'app', delivered_spans: 0, error: null });
  }
}
