import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { FILTER_PARAMETERS } from '../../api/query.ts';
import { formatCount, formatQuantity } from '../../report/format.ts';
import { ApiQuery, useApiQuery } from '../api-query.tsx';
import { RunTable } from '../components/run-table.tsx';
import { changeParams, type Params, pickParams } from '../route.ts';
import { snapshot } from '../snapshot.ts';
import { NoMatch } from './empty.tsx';
import { ViewFrame, type ViewProps } from './view-frame.tsx';

const PAGE_SIZE = 50;

function useRowFocus(): boolean {
  const [hasRowFocus, setRowFocus] = useState(false);
  useLayoutEffect(() => {
    const onFocusChange = () => setRowFocus(document.querySelector('tbody :focus') !== null);
    const events = ['focusin', 'focusout', 'hashchange'];
    for (const type of events) addEventListener(type, onFocusChange);
    return () => {
      for (const type of events) removeEventListener(type, onFocusChange);
    };
  }, []);
  return hasRowFocus;
}

/** `cursors` leads from the first page to the current one. */
function Pager({ cursors, nextCursor }: { cursors: string[]; nextCursor: string | null }): VNode {
  const renderButton = (label: string, target: string[]) => (
    <button type="button" onClick={() => changeParams({ cursor: target.join('~') || undefined })}>
      {label}
    </button>
  );
  return (
    <div class="filters">
      {cursors.length > 1 && renderButton('Newest', [])}
      {cursors.length > 0 && renderButton('Newer', cursors.slice(0, -1))}
      {nextCursor !== null && renderButton('Older', [...cursors, nextCursor])}
    </div>
  );
}

function RunList({ params }: { params: Params }): VNode {
  const filter = pickParams(params, FILTER_PARAMETERS);
  const cursors = params.cursor?.split('~') ?? [];
  const offset = PAGE_SIZE * cursors.length;
  // New runs would push the focused row down, and then off the page.
  const isPaused = useRowFocus() && !snapshot;
  const count = useApiQuery('count', filter, isPaused);
  const total = count.response && !count.isLoading ? ` of ${formatQuantity(count.response.runs, 'run')}` : '';
  // The key keeps the previous page's rows from appearing under the new offset.
  return (
    <ApiQuery
      key={params.cursor}
      path="runs"
      params={{ ...filter, cursor: cursors.at(-1), limit: String(PAGE_SIZE) }}
      isPaused={isPaused}
    >
      {({ runs, next_cursor }) => (
        <>
          {snapshot?.rollups && (
            <p class="quiet">
              This report lists only {formatCount(snapshot.runs.length)} of its {formatCount(snapshot.runCount)} runs
              (--limit), so a list may be shorter than its count.
            </p>
          )}
          {runs.length === 0 ? (
            <NoMatch params={params} />
          ) : (
            <div class="panel">
              <p class="quiet list-position">
                {formatCount(offset + 1)} to {formatCount(offset + runs.length)}
                {total}, newest first
                {isPaused && (
                  <span class="desktop-only">. Refresh is paused while a row has the focus (Esc resumes)</span>
                )}
              </p>
              <RunTable runs={runs} />
            </div>
          )}
          <Pager cursors={cursors} nextCursor={next_cursor} />
        </>
      )}
    </ApiQuery>
  );
}

export function RunsView(props: ViewProps): VNode {
  return (
    <ViewFrame {...props} view="runs" title="Runs">
      <RunList params={props.params} />
    </ViewFrame>
  );
}
