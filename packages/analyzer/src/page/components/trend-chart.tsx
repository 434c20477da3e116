import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import { widenTimeRange } from '../../model/filter.ts';
import { BUCKET_WIDTHS_MS } from '../../model/rollup-buckets.ts';
import type { Overview } from '../../report/overview.ts';
import { changeParams } from '../route.ts';
import { getThemeColor, useTheme } from '../theme.ts';
import { formatClockTime, formatDay } from '../time.ts';
import { toTimeParams } from '../time-range.ts';
import type { Measure } from './measures.ts';

const HEIGHT_PX = 120;
const MIN_DRAG_PX = 8;

interface Props {
  measure: Measure;
  overview: Overview;
  onHover: (index: number | undefined) => void;
}

function createChartOptions(
  { measure, overview: { from, step, series }, onHover }: Props,
  width: number,
): uPlot.Options {
  const color = getThemeColor(measure.color);
  const axis = { stroke: getThemeColor('quiet'), font: '11px system-ui, sans-serif', ticks: { show: false }, gap: 4 };
  return {
    width,
    height: HEIGHT_PX,
    ms: 1,
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: {
      y: false,
      // uPlot's own drag handles only the mouse.
      bind: { mousedown: () => null, mouseup: () => null, dblclick: () => null },
      sync: { key: 'trends', filters: { pub: (type) => type === 'mousemove' || type === 'mouseleave' } },
    },
    hooks: { setCursor: [(chart) => onHover(chart.cursor.idx ?? undefined)] },
    scales: {
      x: { range: [from, from + step * series.length] },
      y: { range: (_chart, _min, max) => [0, Math.max(measure.minAxisMax, 1.05 * (max ?? 0))] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        gap: 7,
        space: 64,
        grid: { show: false },
        values: (_chart, times) =>
          times.map((time) => (formatClockTime(time) === '00:00' ? formatDay : formatClockTime)(time)),
      },
      {
        ...axis,
        size: 42,
        space: 26,
        grid: { stroke: getThemeColor('line'), width: 1 },
        values: (_chart, ticks) => ticks.map(measure.formatTick),
      },
    ],
    series: [
      {},
      ...measure.lines.map((getValue, index) => ({
        stroke: color,
        ...(index === 0 ? { width: 2, fill: color.replace(')', ', 0.1)') } : { width: 1, dash: [4, 3] }),
        // A scheduled agent has intervals without runs: the line bridges them, and points mark the data.
        spanGaps: true,
        points: {
          show: series.length < 3 || series.some((point) => getValue(point) === null),
          size: 5,
          fill: index === 0 ? color : undefined,
        },
      })),
    ],
  };
}

/** Zooms the page to the range that a mouse, pen or finger drags across. */
function addDragZoom(chart: uPlot, onDragChange: (isDragging: boolean) => void): void {
  const { over } = chart;
  let startX: number | undefined;
  const getX = (event: PointerEvent) =>
    Math.max(0, Math.min(over.clientWidth, event.clientX - over.getBoundingClientRect().left));
  const selectRange = (left: number, width: number) =>
    chart.setSelect({ left, width, top: 0, height: over.clientHeight }, false);

  over.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    startX = getX(event);
    over.setPointerCapture(event.pointerId);
    onDragChange(true);
  });
  over.addEventListener('pointermove', (event) => {
    if (startX !== undefined) selectRange(Math.min(startX, getX(event)), Math.abs(getX(event) - startX));
  });
  const onDragEnd = (event: PointerEvent) => {
    if (startX === undefined) return;
    const [left = 0, right = 0] = [startX, getX(event)].sort((a, b) => a - b);
    if (event.type === 'pointerup' && right - left > MIN_DRAG_PX) {
      const range = { from: chart.posToVal(left, 'x'), to: chart.posToVal(right, 'x') };
      changeParams(toTimeParams(widenTimeRange(range, BUCKET_WIDTHS_MS[0])));
    }
    startX = undefined;
    selectRange(0, 0);
    onDragChange(false);
  };
  over.addEventListener('pointerup', onDragEnd);
  over.addEventListener('pointercancel', onDragEnd);
}

export function TrendChart(props: Props): VNode {
  const container = useRef<HTMLDivElement>(null);
  const theme = useTheme();
  // A refresh would replace the chart, and with it the drag and its time axis.
  const [draggedOverview, setDraggedOverview] = useState<Overview>();
  const { measure } = props;
  const overview = draggedOverview ?? props.overview;
  useLayoutEffect(() => {
    const element = container.current as HTMLDivElement;
    const times = overview.series.map((_, index) => overview.from + (index + 0.5) * overview.step);
    const data: uPlot.AlignedData = [times, ...measure.lines.map((getValue) => overview.series.map(getValue))];
    const chart = new uPlot(createChartOptions({ ...props, overview }, element.clientWidth), data, element);
    addDragZoom(chart, (isDragging) => setDraggedOverview(isDragging ? overview : undefined));
    const observer = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT_PX }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [measure, overview, theme]);
  return (
    <div
      ref={container}
      class="chart"
      style={{ height: `${HEIGHT_PX}px` }}
      role="img"
      aria-label={`${measure.title} over time`}
    />
  );
}
