// Converts the catalogue's Prometheus samples to OTLP points.
import { type HrTime, ValueType } from '@opentelemetry/api';
import { AggregationTemporality, DataPointType, type MetricData } from '@opentelemetry/sdk-metrics';
import type { MetricDefinition } from './catalogue.ts';
import type { Family } from './family.ts';

export interface Series {
  /** Unique among all metrics. */
  key: string;
  definition: MetricDefinition;
  labels: Record<string, string>;
  /** A counter's or gauge's value, or a histogram's cumulative bucket counts followed by its sum. */
  values: number[];
}

/** Times are epoch milliseconds. */
export interface Point extends Series {
  startTime: number;
  time: number;
}

export function listSeries(families: readonly Family[]): Series[] {
  const seriesByKey = new Map<string, Series>();
  for (const { definition, samples } of families) {
    for (const { labels: sampleLabels, value, metricName } of samples) {
      if (metricName?.endsWith('_count')) continue;
      const { le: _bound, ...labels } = sampleLabels;
      const key = definition.name + JSON.stringify(labels);
      seriesByKey.getOrInsertComputed(key, () => ({ key, definition, labels, values: [] })).values.push(value);
    }
  }
  return [...seriesByKey.values()];
}

const toHrTime = (milliseconds: number): HrTime => [Math.floor(milliseconds / 1000), (milliseconds % 1000) * 1e6];

function toHistogram({ definition, values }: Point): object {
  const cumulativeCounts = values.slice(0, -1);
  const counts = cumulativeCounts.map((count, index) => count - (cumulativeCounts[index - 1] ?? 0));
  return { buckets: { boundaries: definition.buckets, counts }, count: cumulativeCounts.at(-1), sum: values.at(-1) };
}

const POINT_TYPES = { counter: DataPointType.SUM, gauge: DataPointType.GAUGE, histogram: DataPointType.HISTOGRAM };

/** Names keep their Prometheus suffixes and have no unit, so that a backend translates them to themselves. */
export function toMetricData(points: readonly Point[], isDelta: boolean): MetricData[] {
  return Array.from(
    Map.groupBy(points, (point) => point.definition),
    ([{ name, help, type }, group]) =>
      ({
        descriptor: { name, description: help, unit: '', valueType: ValueType.DOUBLE },
        aggregationTemporality: isDelta ? AggregationTemporality.DELTA : AggregationTemporality.CUMULATIVE,
        dataPointType: POINT_TYPES[type],
        isMonotonic: true,
        dataPoints: group.map((point) => ({
          startTime: toHrTime(point.startTime),
          endTime: toHrTime(point.time),
          attributes: point.labels,
          value: type === 'histogram' ? toHistogram(point) : point.values[0],
        })),
      }) as MetricData,
  );
}
