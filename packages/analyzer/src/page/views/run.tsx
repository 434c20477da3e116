import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ListedRun } from '../../model/listed-run.ts';
import type { StallInterval } from '../../model/stalls.ts';
import type { Explanation } from '../../report/explain.ts';
import { escapeControlCharacters, formatCount, formatDollars } from '../../report/format.ts';
import { ApiQuery } from '../api-query.tsx';
import { Name, Panel, Table } from '../components/basics.tsx';
import { Ledger } from '../components/ledger.tsx';
import { RunFacts } from '../components/run-facts.tsx';
import { buildRunHref, RunTable, StopReason, ToolLink } from '../components/run-table.tsx';
import { TurnStrip } from '../components/turn-strip.tsx';
import { snapshot } from '../snapshot.ts';
import type { ViewProps } from './view-frame.tsx';

/** One link for each trace of `attempts`. */
function TraceLinks({ attempts, traceUrl }: { attempts: ListedRun[]; traceUrl: string }): VNode {
  const traces = Map.groupBy(attempts, (attempt) => attempt.trace_id);
  return (
    <div class="filters">
      {Array.from(traces, ([traceId, members]) => (
        <a
          key={traceId}
          class="button"
          href={traceUrl.replaceAll('{trace_id}', encodeURIComponent(traceId))}
          target="_blank"
          rel="noreferrer"
        >
          {traces.size === 1 ? 'Open the trace' : `Trace of attempt ${members.map((run) => run.attempt).join(', ')}`} ↗
        </a>
      ))}
    </div>
  );
}

function StallTable({ run, onJump }: { run: ListedRun; onJump: (stall: StallInterval) => void }): VNode {
  const renderStart = (stall: StallInterval) => (
    <button type="button" class="link" disabled={stall.turns === 0} onClick={() => onJump(stall)}>
      Turn {stall.since_iteration}
    </button>
  );
  return (
    <Panel title="Stalls">
      <Table
        rows={run.stalls}
        columns={[
          ['From', renderStart],
          ['Kind', (stall) => stall.kind],
          [
            'Tools',
            (stall) => stall.tools.map((tool) => <ToolLink key={tool} tool={tool} taskClass={run.task_class} />),
            'prose',
          ],
          ['Detected at', (stall) => stall.detected_at_iteration, 'number'],
          ['Recovered at', (stall) => stall.recovered_at_iteration ?? <span class="bad">not recovered</span>, 'number'],
          ['Turns', (stall) => formatCount(stall.turns), 'number'],
          ['Tokens', (stall) => formatCount(stall.tokens || null), 'number'],
          ['Cost', (stall) => formatDollars(stall.cost_usd), 'number'],
        ]}
      />
    </Panel>
  );
}

interface DetailProps {
  explanation: Explanation;
  isOneAttempt: boolean;
  traceUrl: string | null;
}

function RunDetail({ explanation, isOneAttempt, traceUrl }: DetailProps): VNode {
  const { run, turns, stalls, findings, attempts, children } = explanation;
  const findStartIndex = (stall?: StallInterval) =>
    turns.findIndex((turn) => turn.iteration >= (stall?.since_iteration ?? 0));
  const [selection, setSelection] = useState<{ index: number; scrollsLedger?: boolean }>();
  const selectedIndex = Math.max(
    0,
    Math.min(turns.length - 1, selection?.index ?? findStartIndex(stalls.at(run.stalled ? -1 : 0))),
  );
  const jumpToTurn = (index: number) => setSelection({ index, scrollsLedger: true });
  useLayoutEffect(() => {
    if (selection?.scrollsLedger) document.querySelector('tr.selected')?.scrollIntoView({ block: 'center' });
  }, [selection]);
  return (
    <>
      <div class="title">
        <h1>
          Run <Name of={run.run_id} />
          {isOneAttempt && `, attempt ${run.attempt}`}
        </h1>
        <StopReason run={run} />
        {isOneAttempt && <a href={buildRunHref(run)}>All attempts</a>}
        {traceUrl && <TraceLinks attempts={isOneAttempt ? [run] : attempts} traceUrl={traceUrl} />}
      </div>
      <RunFacts explanation={explanation} />
      <Panel title="What happened" urgent={run.stalled}>
        {findings.map((finding) => (
          <p key={finding}>{escapeControlCharacters(finding)}</p>
        ))}
      </Panel>
      {turns.length > 0 && (
        <Panel title="Turns">
          <TurnStrip
            turns={turns}
            stalls={stalls}
            selectedIndex={selectedIndex}
            onSelect={(index) => setSelection({ index })}
          />
        </Panel>
      )}
      {stalls.length > 0 && <StallTable run={run} onJump={(stall) => jumpToTurn(findStartIndex(stall))} />}
      {children.length > 0 && (
        <Panel title="Children">
          <RunTable runs={children} />
        </Panel>
      )}
      {attempts.length > 1 && (
        <Panel title="Attempts">
          <RunTable runs={attempts} isAttemptList />
        </Panel>
      )}
      {turns.length > 0 && <Ledger turns={turns} selectedIndex={selectedIndex} onJump={jumpToTurn} />}
    </>
  );
}

export function RunView({ params: { id = '', trace, attempt }, about }: ViewProps): VNode {
  return (
    <ApiQuery path="run" params={{ id, trace, attempt }}>
      {(response) => {
        if (!('matches' in response)) {
          return <RunDetail explanation={response} isOneAttempt={attempt !== undefined} traceUrl={about.trace_url} />;
        }
        if (response.matches.length > 0) {
          return (
            <Panel title={attempt === undefined ? 'Several runs match' : 'Choose a stored attempt'}>
              <RunTable runs={response.matches} isAttemptList={attempt !== undefined} />
            </Panel>
          );
        }
        return (
          <p class="no-match">
            No {snapshot?.rollups ? 'listed' : 'stored'} run or trace has an id that begins with <Name of={id} />.
          </p>
        );
      }}
    </ApiQuery>
  );
}
