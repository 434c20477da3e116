import type { VNode } from 'preact';
import type { ProgressFilter } from '../../model/filter.ts';
import { BUDGET_STOP_KINDS, formatCount, NONE } from '../../report/format.ts';
import type { RunStatistics } from '../../report/statistics.ts';
import { buildHref } from '../route.ts';
import { Panel, Swatch } from './basics.tsx';

type Kind = keyof typeof BUDGET_STOP_KINDS;

const KINDS: [kind: Kind, fill: string, filter: ProgressFilter][] = [
  ['stalled', 'stall', 'stuck'],
  ['progressing', 'budget', 'progressing'],
  ['unjudged', 'neutral', 'unjudged'],
];

function SplitBar({ split }: { split: RunStatistics['budget_stop_split'] }): VNode {
  return (
    <span class="split" aria-hidden="true">
      {KINDS.map(
        ([kind, fill]) => split[kind] > 0 && <i key={kind} class={`fill ${fill}`} style={{ flexGrow: split[kind] }} />,
      )}
    </span>
  );
}

/** Names the most frequent kind. */
export function BudgetStopSummary({
  statistics: { budget_stops, budget_stop_split: split },
}: {
  statistics: RunStatistics;
}): VNode {
  if (budget_stops === 0) return <span class="quiet">{NONE}</span>;
  const [mostFrequent] = KINDS.reduce((best, next) => (split[next[0]] > split[best[0]] ? next : best));
  return (
    <span title={BUDGET_STOP_KINDS[mostFrequent].advice}>
      <SplitBar split={split} />
      <small>
        {formatCount(split[mostFrequent])} of {formatCount(budget_stops)} {BUDGET_STOP_KINDS[mostFrequent].label}
      </small>
    </span>
  );
}

export function BudgetStops({
  statistics,
  taskClass,
}: {
  statistics: RunStatistics;
  taskClass: string | undefined;
}): VNode {
  const { budget_stop_split: split, inferred_budget_stops: inferred } = statistics;
  const resources = Object.entries(statistics.budget_stop_resources).map(
    ([resource, runs]) => `${resource} ${formatCount(runs)}`,
  );
  if (statistics.budget_stops === 0)
    return (
      <Panel title="Budget stops">
        <p class="quiet">No run ran out of budget.</p>
      </Panel>
    );
  return (
    <Panel
      title="Budget stops"
      aside={`ran out of: ${resources.join(', ')}${inferred > 0 ? ` (${formatCount(inferred)} inferred)` : ''}`}
    >
      <SplitBar split={split} />
      {KINDS.map(
        ([kind, fill, progress]) =>
          split[kind] > 0 && (
            <p key={kind}>
              <Swatch fill={fill}>
                <a href={buildHref('runs', { task_class: taskClass, stop_reason: 'budget-exhausted', progress })}>
                  {formatCount(split[kind])} {BUDGET_STOP_KINDS[kind].label}
                </a>
                : {BUDGET_STOP_KINDS[kind].advice}
              </Swatch>
            </p>
          ),
      )}
    </Panel>
  );
}
