import type { ComponentChildren, VNode } from 'preact';
import type { About } from '../../api/endpoints.ts';
import { formatQuantity } from '../../report/format.ts';
import { FilterBar } from '../components/filters.tsx';
import { TimeFilter } from '../components/time-filter.tsx';
import { useErrorMessage } from '../error-banner.tsx';
import { buildChangedHref, type Params } from '../route.ts';
import { ALL_TIME, type TimeRange } from '../time-range.ts';

export interface ViewProps {
  /** Those of the URL, with `from` and `to` resolved to epoch milliseconds. */
  params: Params;
  range: TimeRange;
  about: About;
}

interface Props extends ViewProps {
  view: 'overview' | 'class' | 'runs';
  title: ComponentChildren;
  children: ComponentChildren;
}

/** The title and the filters, which stay usable whatever fails below them. */
export function ViewFrame({ view, title, params, range, about, children }: Props): VNode {
  useErrorMessage(range.error);
  return (
    <>
      <div class="title">
        <h1>{title}</h1>
        <TimeFilter range={range} about={about} />
      </div>
      <FilterBar params={params} view={view} />
      {about.future_runs > 0 && range.preset !== undefined && range.preset !== ALL_TIME && (
        <p class="quiet" role="status">
          This range leaves out {formatQuantity(about.future_runs, 'run')} stamped in the future: check the clock of the
          producer. <a href={buildChangedHref({ from: ALL_TIME })}>Show all stored runs</a>
        </p>
      )}
      {!range.error && children}
    </>
  );
}
