import type { VNode } from 'preact';
import type { ClassOverview } from '../../report/overview.ts';
import { RiseDiagnosis } from '../alerts/rise-diagnosis.tsx';
import { buildHref } from '../route.ts';
import { Name } from './basics.tsx';

/** What accounts for a class's rise. Never the tool with the highest total, which may have been failing all along. */
export function RiseCause({ row }: { row: ClassOverview }): VNode {
  const { task_class, diagnosis, most_changed_tool: change } = row;
  if (diagnosis)
    return <RiseDiagnosis diagnosis={diagnosis} runFilter={{ task_class, stop_reason: 'budget-exhausted' }} />;
  if (!change) return <a href={buildHref('class', { task_class })}>Cause not determined</a>;
  return (
    <div>
      <span class="tool">
        <Name of={change.tool} />
      </span>
      <small>
        most changed: {change.calls_per_run_before.toFixed(1)} → {change.calls_per_run_after.toFixed(1)} calls per run
      </small>
    </div>
  );
}
