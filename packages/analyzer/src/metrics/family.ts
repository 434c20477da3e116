import { type Metric, Registry } from '@prometheus-io/client';
import type { MetricDefinition } from './catalogue.ts';

export interface Sample {
  labels: Record<string, string>;
  value: number;
  /** When a stored series began, in epoch milliseconds. Absent for one that began with the process. */
  createdAt?: number;
  /** For a histogram's `_bucket`, `_sum` and `_count`. */
  metricName?: string;
}

export interface Family {
  definition: MetricDefinition;
  samples: Sample[];
}

export const EXPOSITION_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

export function toLabels({ labels }: MetricDefinition, values: readonly string[]): Record<string, string> {
  return Object.fromEntries(labels.map((label, index) => [label, values[index] ?? '']));
}

/** The client's own instruments cannot be set from stored totals, so it is given the samples to format. */
export function renderExposition(families: readonly Family[]): Promise<string> {
  const registry = new Registry();
  for (const { definition, samples } of families) {
    const { name, help, type } = definition;
    registry.registerMetric({ name, get: () => ({ name, help, type, values: samples }) } as unknown as Metric);
  }
  return registry.metrics();
}
