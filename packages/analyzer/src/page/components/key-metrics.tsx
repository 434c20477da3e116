import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Overview } from '../../report/overview.ts';
import type { Rise } from '../../report/trend.ts';
import { formatDateTime, formatDuration } from '../time.ts';
import { Panel } from './basics.tsx';
import { MEASURES, type Measure } from './measures.ts';
import { TrendChart } from './trend-chart.tsx';

export function RiseMark({ measure, rise }: { measure: Measure; rise: Rise }): VNode | null {
  if (!measure.rise || !rise.rising.includes(measure.rise.name)) return null;
  const { formatMean } = measure.rise;
  const title = `The mean since ${formatDateTime(rise.lately_from)} is significantly higher (p ≤ 0.002) than before`;
  return (
    <span class="rising" title={title}>
      ▲ {measure.rise.name === 'steps_per_success' && 'mean '}
      {formatMean(rise.earlier)} → {formatMean(rise.lately)}
    </span>
  );
}

function MetricCard({ measure, overview }: { measure: Measure; overview: Overview }): VNode {
  const [hoveredIndex, setHoveredIndex] = useState<number>();
  const point = hoveredIndex === undefined ? undefined : overview.series[hoveredIndex];
  const metrics = point ?? overview;
  const pointStart = overview.from + (hoveredIndex ?? 0) * overview.step;
  return (
    <Panel title={measure.title} aside={point && `${formatDuration(overview.step)} from ${formatDateTime(pointStart)}`}>
      <p class="metric">
        <strong>{measure.formatValue(metrics)}</strong>
        {!point && <RiseMark measure={measure} rise={overview} />}
        <span class="quiet">
          {measure.formatDetail(metrics)} · {measure.formatCaveat(metrics)}
          {measure.lines.length > 1 && ' (dashed)'}
        </span>
      </p>
      {overview.series.length > 1 && <TrendChart measure={measure} overview={overview} onHover={setHoveredIndex} />}
    </Panel>
  );
}

export function KeyMetricCards({ overview }: { overview: Overview }): VNode {
  return (
    <div class="columns three">
      {MEASURES.map((measure) => (
        <MetricCard key={measure.title} measure={measure} overview={overview} />
      ))}
    </div>
  );
}
