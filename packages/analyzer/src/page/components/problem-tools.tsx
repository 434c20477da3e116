import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MIN_FAILED_CALL_COUNT, OVERSIZED_RESULT_BYTES } from '../../model/count-run.ts';
import { formatBytes, formatCount, formatPercent, formatQuantity, formatStallCost } from '../../report/format.ts';
import type { Findings } from '../../report/summary.ts';
import { selectTopTools } from '../../report/tool-stats.ts';
import { Name, Panel, Table } from './basics.tsx';
import { ToolLink } from './run-table.tsx';

const COLLAPSED_ROW_COUNT = 10;

const renderCount = (count: number, detail?: string): ComponentChildren =>
  count === 0 ? (
    <span class="quiet">·</span>
  ) : (
    <>
      {detail && <span class="quiet">{detail} </span>}
      {formatCount(count)}
    </>
  );

export function ProblemTools({ findings, taskClass }: { findings: Findings; taskClass?: string }): VNode {
  const { tools, omitted_tools: omittedCount, unjudged_share } = findings;
  const [isExpanded, setExpanded] = useState(false);
  const rows = isExpanded ? tools : selectTopTools(tools, COLLAPSED_ROW_COUNT);
  const hiddenCount = tools.length - rows.length + omittedCount;
  const maxTurnCount = Math.max(1, ...tools.map((tool) => tool.no_progress_turns));
  const renderTurns = (turnCount: number) => (
    <>
      {renderCount(turnCount)}
      <span class="meter">
        <i class="fill stall" style={{ width: `${(100 * turnCount) / maxTurnCount}%` }} />
      </span>
    </>
  );
  return (
    <Panel title="Problem tools" aside={`${formatPercent(unjudged_share)} of runs not judged`}>
      {tools.length === 0 ? (
        <p class="quiet">No tool stalled a run, failed or returned an oversized result.</p>
      ) : (
        <Table
          rows={rows}
          getRowKey={(row) => row.tool}
          columns={[
            ['Tool', (row) => <ToolLink tool={row.tool} taskClass={taskClass} />],
            ['Stalled runs', (row) => renderCount(row.stalled_runs), 'number'],
            ['No-progress turns', (row) => renderTurns(row.no_progress_turns), 'number'],
            [
              'Spent after progress ended',
              (row) => (row.stall_turns > 0 ? formatStallCost(row) : renderCount(0)),
              'number',
            ],
            ['Calls', (row) => formatCount(row.calls), 'number minor'],
            [
              'Failed calls',
              (row) => renderCount(row.failures, `(${formatPercent(row.failures / row.calls)})`),
              'number',
            ],
            [`Runs with ${MIN_FAILED_CALL_COUNT}+ failures`, (row) => renderCount(row.failing_runs), 'number minor'],
            [
              `Results over ${formatBytes(OVERSIZED_RESULT_BYTES)}`,
              (row) => renderCount(row.oversized_results, `(mean ${formatBytes(row.mean_oversized_bytes)})`),
              'number',
            ],
          ]}
        />
      )}
      {hiddenCount > 0 && (
        <p class="quiet">
          {formatQuantity(hiddenCount, 'more tool')} not shown.{' '}
          {rows.length < tools.length && (
            <button type="button" onClick={() => setExpanded(true)}>
              Show more tools
            </button>
          )}
        </p>
      )}
    </Panel>
  );
}

export function ProblemNodes({ nodes }: Pick<Findings, 'nodes'>): VNode | null {
  if (nodes.length === 0) return null;
  return (
    <Panel title="Problem graph nodes">
      <Table
        rows={nodes}
        columns={[
          ['Node', (row) => <Name of={row.node} />],
          [
            'No-progress turns',
            (row) => renderCount(row.no_progress_turns, `(${formatPercent(row.no_progress_turns / row.turns)})`),
            'number',
          ],
          ['Turns', (row) => formatCount(row.turns), 'number'],
        ]}
      />
    </Panel>
  );
}
