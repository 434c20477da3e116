import type { VNode } from 'preact';
import { NO_TOOL } from '../../model/classify-run.ts';
import type { ListedRun } from '../../model/listed-run.ts';
import {
  formatCount,
  formatDollars,
  formatProgress,
  formatStopReason,
  formatToolName,
  getLatestStallTools,
} from '../../report/format.ts';
import { buildHref } from '../route.ts';
import { formatDateTime, formatDuration, formatFullTime } from '../time.ts';
import { Name, Swatch, Table } from './basics.tsx';

const MAX_TOOLS_PER_ROW = 3;

/** Without `attempt`, the link opens all attempts of `run` as one ledger. */
export const buildRunHref = (run: ListedRun, attempt?: number): string =>
  buildHref('run', { id: run.run_id, trace: run.trace_id, attempt: attempt?.toString() });

export function ClassLink({ name }: { name: string }): VNode {
  return (
    <a href={buildHref('class', { task_class: name })}>
      <Name of={name} />
    </a>
  );
}

export function ToolLink({ tool, taskClass }: { tool: string; taskClass: string | undefined }): VNode {
  if (tool === NO_TOOL) return <span class="quiet">{formatToolName(tool)}</span>;
  return (
    <a class="tool" href={buildHref('runs', { task_class: taskClass, tool })}>
      <Name of={tool} />
    </a>
  );
}

export function StopReason({ run }: { run: ListedRun }): VNode {
  return <Swatch fill={`stop-${run.stop_reason}`}>{formatStopReason(run)}</Swatch>;
}

function renderStallTools(run: ListedRun): (VNode | string)[] {
  const tools = getLatestStallTools(run);
  const links = tools
    .slice(0, MAX_TOOLS_PER_ROW)
    .map((tool) => <ToolLink key={tool} tool={tool} taskClass={run.task_class} />);
  return tools.length > links.length ? [...links, ` +${tools.length - links.length}`] : links;
}

/** With `isAttemptList`, `runs` are the attempts of one run in order, and each links to itself alone. */
export function RunTable({ runs, isAttemptList }: { runs: ListedRun[]; isAttemptList?: boolean }): VNode {
  const renderId = (run: ListedRun) =>
    isAttemptList ? (
      <a href={buildRunHref(run, run.attempt)}>Attempt {run.attempt}</a>
    ) : (
      <>
        <a class="id" href={buildRunHref(run)}>
          <Name of={run.run_id} />
        </a>
        {run.attempt > 1 && <small>attempt {run.attempt}</small>}
      </>
    );
  const isSuperseded = (run: ListedRun) => isAttemptList && run.stop_reason === 'continue' && run !== runs.at(-1);
  return (
    <Table
      rows={runs}
      getRowKey={(run) => `${run.trace_id} ${run.attempt} ${run.run_id}`}
      columns={[
        ['Run', renderId],
        ['Task class', (run) => <ClassLink name={run.task_class} />],
        [
          'Stop reason',
          (run) => (isSuperseded(run) ? <span class="quiet">interrupted</span> : <StopReason run={run} />),
        ],
        ['Turns', (run) => formatCount(run.iterations), 'number'],
        ['Progress', (run) => <span class={run.stall ? 'bad' : 'quiet'}>{formatProgress(run)}</span>, 'wrap'],
        ['Stalled on', renderStallTools, 'wrap'],
        ['Tokens', (run) => formatCount(run.tokens || null), 'number'],
        [
          'Cost',
          (run) => <span class={run.cost_usd === null ? 'quiet' : undefined}>{formatDollars(run.cost_usd)}</span>,
          'number',
        ],
        ['Duration', (run) => formatDuration(run.ended_at - run.started_at), 'number minor'],
        [
          'Last span',
          (run) => <span title={formatFullTime(run.ended_at)}>{formatDateTime(run.ended_at)}</span>,
          'number',
        ],
      ]}
    />
  );
}
