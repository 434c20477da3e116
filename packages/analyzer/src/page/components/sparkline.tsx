import type { VNode } from 'preact';
import type { KeyMetrics } from '../../report/statistics.ts';
import type { Measure } from './measures.ts';

const SIZE = { width: 72, height: 22 };

export function Sparkline({
  measure,
  series,
  axisMax,
}: {
  measure: Measure;
  series: KeyMetrics[];
  axisMax: number;
}): VNode {
  const points = series.flatMap((point, index) => {
    const value = measure.lines[0]?.(point) ?? null;
    const x = ((index + 0.5) / series.length) * SIZE.width;
    return value === null ? [] : `${x.toFixed(1)},${((SIZE.height - 3) * (1 - value / axisMax) + 1.5).toFixed(1)}`;
  });
  // The first point is repeated, so that a single point is drawn as a dot.
  return (
    <svg class="spark" {...SIZE} aria-hidden="true" style={{ color: `var(--${measure.color})` }}>
      <polyline points={[...points.slice(0, 1), ...points].join(' ')} />
    </svg>
  );
}
