import type { ComponentChildren, VNode } from 'preact';
import type { Explanation } from '../../report/explain.ts';
import { formatCount, formatDollars } from '../../report/format.ts';
import { buildHref } from '../route.ts';
import { formatDuration, formatFullTime } from '../time.ts';
import { ALL_TIME } from '../time-range.ts';
import { Name } from './basics.tsx';
import { buildRunHref, ClassLink } from './run-table.tsx';

const renderLink = (href: string, text: string): VNode => (
  <a href={href}>
    <Name of={text} />
  </a>
);

export function RunFacts({ explanation: { run, parent } }: { explanation: Explanation }): VNode {
  const { parent_run_id: parentId, budget } = run;
  const turnLimit = budget?.resource === 'turns' && budget.limit !== null ? ` of ${formatCount(budget.limit)}` : '';
  const renderFilterLink = (field: 'model' | 'tenant' | 'conversation_id') =>
    run[field] !== null &&
    renderLink(buildHref('runs', { [field]: run[field], from: ALL_TIME, to: undefined }), run[field]);
  const facts: [string, ComponentChildren][] = [
    ['Task class', <ClassLink key="class" name={run.task_class} />],
    [
      'Service',
      <Name key="service" of={[run.service, run.service_version, run.environment].filter(Boolean).join(' · ')} />,
    ],
    ['Model', renderFilterLink('model')],
    ['Tenant', renderFilterLink('tenant')],
    ['Conversation', renderFilterLink('conversation_id')],
    ['Turns', `${formatCount(run.iterations)}${turnLimit}`],
    ['Tool calls', formatCount(run.tool_calls)],
    ['Tokens', formatCount(run.tokens || null)],
    ['Cost', formatDollars(run.cost_usd)],
    ['After progress ended', run.stalls.length > 0 && formatDollars(run.stall_cost_usd)],
    ['Started', formatFullTime(run.started_at)],
    ['Duration', formatDuration(run.ended_at - run.started_at)],
    [
      'Parent',
      parentId !== null && renderLink(parent ? buildRunHref(parent) : buildHref('run', { id: parentId }), parentId),
    ],
    ['Trace', <code key="trace">{run.trace_id}</code>],
  ];
  return (
    <dl class="facts">
      {facts.map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
