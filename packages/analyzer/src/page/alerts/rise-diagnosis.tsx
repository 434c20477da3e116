import type { VNode } from 'preact';
import type { Cause, Diagnosis } from '../../api/alerts.ts';
import { Name } from '../components/basics.tsx';
import { buildHref, type Params } from '../route.ts';
import { formatDateTime } from '../time.ts';

const DIMENSION_LABELS: Record<Cause['dimension'], string> = {
  tool: 'Tool',
  service_version: 'Version',
  model: 'Model',
  tenant: 'Tenant',
};

/** When a rise began and what changed. `runFilter` selects the stopped runs, which each cause's link narrows. */
export function RiseDiagnosis({ diagnosis, runFilter }: { diagnosis: Diagnosis; runFilter: Params }): VNode {
  const { onset_at, causes, example_runs } = diagnosis;
  const from = new Date(onset_at).toISOString();
  return (
    <div class="diagnosis">
      {causes.map(({ dimension, value, share }) => (
        <div key={dimension}>
          {DIMENSION_LABELS[dimension]}{' '}
          <a href={buildHref('runs', { ...runFilter, from, [dimension]: value })}>
            <Name of={value} />
          </a>{' '}
          <span class="quiet">({Math.round(100 * share)}% of the increase)</span>
        </div>
      ))}
      {causes.length === 0 && <div class="quiet">No single tool, version, model or tenant</div>}
      <small>Began {formatDateTime(onset_at)}</small>
      <small>
        Example runs:
        {example_runs.map(({ run_id, trace_id }, index) => (
          <span key={run_id + trace_id}>
            {' '}
            <a href={buildHref('run', { id: run_id, trace: trace_id })} title={run_id}>
              #{index + 1}
            </a>
          </span>
        ))}
      </small>
    </div>
  );
}
