import type { Family } from './family.ts';
import { listSeries, type Point, type Series } from './push-points.ts';

/** Keeps a request well under the 5 MB that hosted backends accept. */
const MAX_SERIES_PER_REQUEST = 2000;
/** Backends reject samples that are much older than their newest. */
const MAX_ZERO_AGE_MS = 60_000;

export interface MetricPusherOptions {
  collectFamilies(): Family[];
  /** Rejects unless the backend has accepted the points. */
  sendPoints(points: Point[]): Promise<void>;
  isDelta: boolean;
  now(): number;
}

/** What the backend last accepted of a series. */
type Baseline = Pick<Point, 'values' | 'time'>;

/** Pushes the metrics' changes. What a failed request held is part of the next push. */
export class MetricPusher {
  readonly #options: MetricPusherOptions;
  #baselines = new Map<string, Baseline>();
  #previousPushTime: number;

  constructor(options: MetricPusherOptions) {
    const time = options.now();
    this.#options = options;
    this.#previousPushTime = time;
    // The counters outlive the process, so their present values were pushed by the previous one.
    for (const { key, values } of listSeries(options.collectFamilies())) {
      this.#baselines.set(key, { values, time });
    }
  }

  async push(): Promise<void> {
    const time = Math.max(this.#options.now(), this.#previousPushTime + 1);
    const allSeries = listSeries(this.#options.collectFamilies());
    const keys = new Set(allSeries.map(({ key }) => key));
    for (const key of this.#baselines.keys()) if (!keys.has(key)) this.#baselines.delete(key);
    for (let offset = 0; offset < allSeries.length; offset += MAX_SERIES_PER_REQUEST) {
      const batch = allSeries.slice(offset, offset + MAX_SERIES_PER_REQUEST);
      const points = batch.flatMap((series) => this.#toPoints(series, time));
      if (points.length > 0) await this.#options.sendPoints(points);
      // A series without a point keeps its time, since a backend takes a gap between deltas for a reset.
      const pushedKeys = new Set(points.map(({ key }) => key));
      for (const { key, values } of batch) if (pushedKeys.has(key)) this.#baselines.set(key, { values, time });
    }
    this.#previousPushTime = time;
  }

  #toPoints(series: Series, time: number): Point[] {
    const baseline = this.#baselines.get(series.key);
    const previousTime = baseline?.time ?? this.#previousPushTime;
    if (series.definition.type === 'gauge') return [{ ...series, startTime: previousTime, time }];
    if (this.#options.isDelta) {
      const values = series.values.map((value, index) => value - (baseline?.values[index] ?? 0));
      return values.some((value) => value > 0) ? [{ ...series, values, startTime: previousTime, time }] : [];
    }
    // No start time, so that a backend does not take a restart for a reset.
    const point = { ...series, startTime: 0, time };
    if (baseline) return [point];
    // A backend takes a series' first sample as its starting point, so a new series is preceded by a zero.
    const zeroTime = Math.max(previousTime, time - MAX_ZERO_AGE_MS);
    return [{ ...point, values: series.values.map(() => 0), time: zeroTime }, point];
  }
}
