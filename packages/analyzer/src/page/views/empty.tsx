import type { VNode } from 'preact';
import { Panel } from '../components/basics.tsx';
import { changeParams, type Params } from '../route.ts';
import { snapshot } from '../snapshot.ts';
import { ALL_TIME } from '../time-range.ts';

export function EmptyView(): VNode {
  if (snapshot)
    return (
      <div class="empty">
        <h1>These traces contain no agent runs</h1>
      </div>
    );
  const endpoint = (location.origin + location.pathname).replace(/\/$/, '');
  return (
    <div class="empty">
      <h1>No runs yet</h1>
      <p>
        Send your agent's traces to this analyzer. A run appears here within seconds, under the service that{' '}
        <code>OTEL_SERVICE_NAME</code> names.
      </p>
      <Panel title="A Node.js agent" aside={<a href="docs/install.md">Installation guide</a>}>
        <p>Install the instrumentation from its tarball, since it is on no registry:</p>
        <pre>
          {
            './dev pack    # in a checkout of loopledger\nnpm install /path/to/loopledger/loopledger-instrumentation-*.tgz'
          }
        </pre>
        <p>Then start the agent with it:</p>
        <pre>{`OTEL_SERVICE_NAME=my-agent OTEL_EXPORTER_OTLP_ENDPOINT=${endpoint} \\\n  node --import @loopledger/instrumentation/register app.js`}</pre>
      </Panel>
      <Panel title="An agent that is already traced, in any language">
        <pre>{`OTEL_SERVICE_NAME=my-agent\nOTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${endpoint}/v1/traces\nOTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf`}</pre>
        <p class="quiet">
          If the analyzer has a send token, add <code>OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer%20TOKEN"</code>.
        </p>
      </Panel>
      <Panel title="Traces in files">
        <pre>{'loopledger analyze traces.jsonl --format html > report.html'}</pre>
      </Panel>
    </div>
  );
}

export function NoMatch({ params }: { params: Params }): VNode {
  return (
    <p class="no-match">
      No runs match.{' '}
      {(params.from ?? params.to) !== undefined && (
        <button type="button" onClick={() => changeParams({ from: ALL_TIME, to: undefined })}>
          Remove the time filter
        </button>
      )}
    </p>
  );
}
