import type { ComponentChildren, VNode } from 'preact';
import { SCOPE_PARAMETERS } from '../../api/query.ts';
import {
  escapeControlCharacters,
  formatCount,
  formatQuantity,
  formatStallCost,
  formatTotalCost,
} from '../../report/format.ts';
import type { Overview } from '../../report/overview.ts';
import { FiringAlerts } from '../alerts/alerts.tsx';
import { ApiQuery, useApiQuery } from '../api-query.tsx';
import { Panel } from '../components/basics.tsx';
import { KeyMetricCards } from '../components/key-metrics.tsx';
import { RunTable } from '../components/run-table.tsx';
import { buildHref, type Params, pickParams } from '../route.ts';
import { snapshot } from '../snapshot.ts';
import { ALL_TIME } from '../time-range.ts';
import { NoMatch } from './empty.tsx';

const MAX_STALLED_ROWS = 5;

/** Open runs are counted whatever the time range, so their lists have none. */
const buildOpenRunsHref = (params: Params, progress?: string): string =>
  buildHref('runs', {
    task_class: params.task_class,
    stop_reason: 'continue',
    progress,
    from: ALL_TIME,
    to: undefined,
  });

interface SectionProps {
  overview: Overview;
  params: Params;
}

function Totals({ overview, params }: SectionProps): VNode {
  const { runs, open_runs, stalled_now, unpriced_runs } = overview;
  return (
    <div class="totals">
      <span>
        <a href={buildHref('runs', { task_class: params.task_class, stop_reason: 'finished' })}>
          {formatCount(runs)} finished
        </a>
        , <a href={buildOpenRunsHref(params)}>{formatCount(open_runs)} running</a>,{' '}
        <a href={buildOpenRunsHref(params, 'stuck')}>{formatCount(stalled_now)} stalled now</a>
      </span>
      {runs > 0 && (
        <span>
          Spent after progress ended: <b class="nowrap">{formatStallCost(overview)}</b>{' '}
          {overview.cost_usd !== null && <span class="nowrap">of {formatTotalCost(overview)}</span>}
          {unpriced_runs > 0 && <span class="quiet"> (no price for {formatQuantity(unpriced_runs, 'run')})</span>}
        </span>
      )}
    </div>
  );
}

function StalledNow({ overview, params }: SectionProps): VNode | null {
  if (overview.stalled_now === 0) return null;
  const link = (
    <a href={buildOpenRunsHref(params, 'stuck')}>
      {formatCount(overview.stalled_now)} of {formatQuantity(overview.open_runs, 'open run')}
    </a>
  );
  return (
    <Panel title="Stalled right now" urgent aside={link}>
      <RunTable runs={overview.stalled_now_runs.slice(0, MAX_STALLED_ROWS)} />
    </Panel>
  );
}

function Hints({ hints }: Pick<Overview, 'hints'>): VNode | null {
  if (hints.length === 0) return null;
  return (
    <Panel title="To judge the progress of every run">
      {hints.map((hint) => (
        <p key={hint}>{escapeControlCharacters(hint)}</p>
      ))}
    </Panel>
  );
}

function Alerts({ params }: { params: Params }): VNode | null {
  const { response } = useApiQuery('alerts', {
    ...pickParams(params, ['service', 'environment', 'task_class']),
    limit: '6',
  });
  return response ? <FiringAlerts response={response} /> : null;
}

interface Props {
  params: Params;
  /** Further parameters of /api/overview. */
  options?: Params;
  /** Rendered if some runs have finished. */
  children: (overview: Overview) => ComponentChildren;
}

/** The sections that the overview and a task class share. */
export function ScopeSections({ params, options, children }: Props): VNode {
  return (
    <ApiQuery path="overview" params={{ ...pickParams(params, SCOPE_PARAMETERS), ...options }}>
      {(overview) => (
        <>
          <Totals overview={overview} params={params} />
          {overview.runs + overview.open_runs === 0 && <NoMatch params={params} />}
          {overview.runs > 0 && <KeyMetricCards overview={overview} />}
          {!snapshot && <Alerts params={params} />}
          <StalledNow overview={overview} params={params} />
          {overview.runs > 0 && children(overview)}
          <Hints hints={overview.hints} />
        </>
      )}
    </ApiQuery>
  );
}
