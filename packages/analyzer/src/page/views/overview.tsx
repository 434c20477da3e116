import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount, formatQuantity, formatStallCost, formatTotalCost, NONE } from '../../report/format.ts';
import { type ClassOverview, DEFAULT_CLASS_LIMIT, type Overview } from '../../report/overview.ts';
import { type Column, Panel, Table } from '../components/basics.tsx';
import { BudgetStopSummary } from '../components/budget-stops.tsx';
import { RiseMark } from '../components/key-metrics.tsx';
import { MEASURES, type Measure } from '../components/measures.ts';
import { ProblemNodes, ProblemTools } from '../components/problem-tools.tsx';
import { RiseCause } from '../components/rise-cause.tsx';
import { ClassLink, ToolLink } from '../components/run-table.tsx';
import { Sparkline } from '../components/sparkline.tsx';
import { ScopeSections } from './scope.tsx';
import { ViewFrame, type ViewProps } from './view-frame.tsx';

/** The sparklines of a column share one scale, so that classes can be compared. */
function createMeasureColumn(measure: Measure, rows: ClassOverview[]): Column<ClassOverview> {
  const axisMax = rows
    .flatMap((row) => row.series)
    .reduce((max, point) => Math.max(max, measure.lines[0]?.(point) ?? 0), measure.minAxisMax);
  const renderCell = (row: ClassOverview) => (
    <div class="measure">
      {row.series.length > 1 && <Sparkline measure={measure} series={row.series} axisMax={axisMax} />}
      <div>
        <b>{measure.formatValue(row)}</b> <RiseMark measure={measure} rise={row} />
        <small>{measure.formatCaveat(row)}</small>
      </div>
    </div>
  );
  return [measure.title, renderCell];
}

function TopProblemTool({ row }: { row: ClassOverview }): VNode {
  const [top] = row.tools;
  if (!top) return <span class="quiet">{NONE}</span>;
  const problemCounts: [number, string][] = [
    [top.stalled_runs, 'stalled run'],
    [top.oversized_results, 'oversized result'],
    [top.failures, 'failed call'],
    [top.no_progress_turns, 'no-progress turn'],
  ];
  const problem = problemCounts.find(([count]) => count > 0);
  return (
    <>
      <ToolLink tool={top.tool} taskClass={row.task_class} />
      <small>{problem && formatQuantity(...problem)}</small>
    </>
  );
}

const listClassColumns = (rows: ClassOverview[]): Column<ClassOverview>[] => [
  [
    'Task class',
    (row) => (
      <>
        <b>
          <ClassLink name={row.task_class} />
        </b>
        <small>{formatQuantity(row.runs, 'run')}</small>
      </>
    ),
  ],
  ...MEASURES.map((measure) => createMeasureColumn(measure, rows)),
  ['Budget stops', (row) => <BudgetStopSummary statistics={row} />, 'minor'],
  [
    'Spent after progress ended',
    (row) => (
      <>
        <b>{formatStallCost(row)}</b>
        <small>{row.cost_usd !== null && `of ${formatTotalCost(row)}`}</small>
      </>
    ),
    'number',
  ],
  [
    'Cause of rise, or top problem tool',
    (row) => (row.rising.length > 0 ? <RiseCause row={row} /> : <TopProblemTool row={row} />),
  ],
];

interface ClassQuery {
  search: string;
  limit: number;
}

function ClassTable(props: { overview: Overview; query: ClassQuery; onChange: (query: ClassQuery) => void }): VNode {
  const { task_classes: rows, omitted_task_classes: omittedCount } = props.overview;
  const { search, limit } = props.query;
  const searchInput = (
    <>
      sorted by rises, budget stops and stalls{' '}
      <input
        type="search"
        placeholder="Search task classes"
        aria-label="Search task classes"
        value={search}
        onInput={(event) => props.onChange({ search: event.currentTarget.value, limit })}
      />
    </>
  );
  return (
    <Panel title="Task classes" aside={searchInput}>
      {rows.length === 0 ? (
        <p class="quiet">No task class with finished runs matches the search.</p>
      ) : (
        <Table rows={rows} getRowKey={(row) => row.task_class} columns={listClassColumns(rows)} />
      )}
      {omittedCount > 0 && (
        <p class="quiet">
          {formatCount(omittedCount)} more task {omittedCount === 1 ? 'class' : 'classes'} not shown.{' '}
          <button type="button" onClick={() => props.onChange({ search, limit: 2 * Math.max(limit, rows.length) })}>
            Show more
          </button>
        </p>
      )}
    </Panel>
  );
}

export function OverviewView(props: ViewProps): VNode {
  const [query, setQuery] = useState<ClassQuery>({ search: '', limit: DEFAULT_CLASS_LIMIT });
  const options = { class_search: query.search.trim() || undefined, class_limit: String(query.limit) };
  return (
    <ViewFrame {...props} view="overview" title="Overview">
      <ScopeSections params={props.params} options={options}>
        {(overview) => (
          <>
            <ClassTable overview={overview} query={query} onChange={setQuery} />
            <ProblemTools findings={overview} taskClass={props.params.task_class} />
            <ProblemNodes nodes={overview.nodes} />
          </>
        )}
      </ScopeSections>
    </ViewFrame>
  );
}
