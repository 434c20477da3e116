import type { VNode } from 'preact';
import { SCOPE_PARAMETERS } from '../../api/query.ts';
import { formatCount, formatQuantity } from '../../report/format.ts';
import type { Overview } from '../../report/overview.ts';
import { ApiQuery } from '../api-query.tsx';
import { type Column, Name, Panel, Table } from '../components/basics.tsx';
import { BudgetStops } from '../components/budget-stops.tsx';
import { Distribution } from '../components/distribution.tsx';
import { MEASURES } from '../components/measures.ts';
import { ProblemNodes, ProblemTools } from '../components/problem-tools.tsx';
import { RiseCause } from '../components/rise-cause.tsx';
import { RunTable } from '../components/run-table.tsx';
import { buildHref, type Params, pickParams } from '../route.ts';
import { ScopeSections } from './scope.tsx';
import { ViewFrame, type ViewProps } from './view-frame.tsx';

const LATEST_STALL_COUNT = 8;

type Version = Overview['versions'][number];

function Versions({ overview, taskClass }: { overview: Overview; taskClass: string }): VNode {
  const { versions, omitted_versions: omittedCount } = overview;
  const renderName = ({ service, service_version, runs }: Version) => (
    <>
      <a href={buildHref('runs', { task_class: taskClass, service, service_version, stop_reason: 'finished' })}>
        <Name of={`${service} ${service_version}`} />
      </a>
      <small>{formatQuantity(runs, 'run')}</small>
    </>
  );
  const columns = MEASURES.map(
    (measure): Column<Version> => [
      measure.title,
      (row) => (
        <>
          <b>{measure.formatValue(row)}</b>
          <small>{measure.formatCaveat(row)}</small>
        </>
      ),
      'number',
    ],
  );
  return (
    <Panel
      title="Versions"
      aside={`newest first${omittedCount > 0 ? `, ${formatCount(omittedCount)} older not shown` : ''}`}
    >
      <Table
        rows={versions}
        getRowKey={(row) => `${row.service}\n${row.service_version}`}
        columns={[['Service', renderName], ...columns]}
      />
    </Panel>
  );
}

function LatestStalls({ params, runCount }: { params: Params; runCount: number }): VNode {
  const filter = { task_class: params.task_class, stop_reason: 'finished', progress: 'stalled' };
  return (
    <Panel
      title="Latest stalls"
      aside={<a href={buildHref('runs', filter)}>{formatQuantity(runCount, 'stalled run')}</a>}
    >
      <ApiQuery
        path="runs"
        params={{ ...pickParams(params, SCOPE_PARAMETERS), ...filter, limit: String(LATEST_STALL_COUNT) }}
      >
        {({ runs }) => <RunTable runs={runs} />}
      </ApiQuery>
    </Panel>
  );
}

function WhatChanged({
  overview: {
    task_classes: [row],
  },
}: {
  overview: Overview;
}): VNode | null {
  if (!row || row.rising.length === 0) return null;
  return (
    <Panel title="What changed" urgent>
      {row.diagnosis || row.most_changed_tool ? <RiseCause row={row} /> : <p class="quiet">Cause not determined.</p>}
    </Panel>
  );
}

export function TaskClassView(props: ViewProps): VNode {
  const { params } = props;
  const { task_class: taskClass = '' } = params;
  return (
    <ViewFrame {...props} view="class" title={<Name of={taskClass} />}>
      <ScopeSections params={params}>
        {(overview) => (
          <>
            <WhatChanged overview={overview} />
            <ProblemTools findings={overview} taskClass={taskClass} />
            <ProblemNodes nodes={overview.nodes} />
            <div class="columns two">
              <div class="stack">
                <Distribution overview={overview} taskClass={taskClass} />
                <BudgetStops statistics={overview} taskClass={taskClass} />
              </div>
              <Versions overview={overview} taskClass={taskClass} />
            </div>
            {overview.stalled_runs > 0 && <LatestStalls params={params} runCount={overview.stalled_runs} />}
          </>
        )}
      </ScopeSections>
    </ViewFrame>
  );
}
