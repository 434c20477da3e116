import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { About } from '../api/endpoints.ts';
import { FILTER_PARAMETERS, SCOPE_PARAMETERS } from '../api/query.ts';
import { formatCount } from '../report/format.ts';
import { AlertsView } from './alerts/alerts.tsx';
import { ApiQuery } from './api-query.tsx';
import { ErrorBanner, useErrorMessage } from './error-banner.tsx';
import { onKey, SHORTCUTS } from './keys.ts';
import { buildHref, pickParams, type Route, useRoute } from './route.ts';
import { snapshot } from './snapshot.ts';
import { toggleTheme, useTheme } from './theme.ts';
import { resolveTimeRange, toTimeParams } from './time-range.ts';
import { EmptyView } from './views/empty.tsx';
import { OverviewView } from './views/overview.tsx';
import { RunView } from './views/run.tsx';
import { RunsView } from './views/runs.tsx';
import { TaskClassView } from './views/task-class.tsx';

const NAVIGATION = Object.entries({ '': 'Overview', runs: 'Runs', ...(!snapshot && { alerts: 'Alerts' }) });

/** By view: the URL parameters that it accepts besides SCOPE_PARAMETERS. */
const VIEW_PARAMETERS = new Map<string, readonly string[]>([
  ['runs', [...FILTER_PARAMETERS, 'cursor']],
  ['run', ['id', 'trace', 'attempt']],
]);

function describeIgnoredParameters({ view, params }: Route): string | undefined {
  const known = [...SCOPE_PARAMETERS, ...(VIEW_PARAMETERS.get(view) ?? [])];
  const ignored = Object.keys(params).filter((name) => !known.includes(name));
  return ignored.length > 0 ? `This view ignores the URL parameter ${ignored.join(', ')}.` : undefined;
}

function View({ route, about }: { route: Route; about: About }): VNode {
  const { view, params } = route;
  const range = resolveTimeRange(params, about);
  const props = { about, range, params: { ...params, ...toTimeParams(range) } };
  useErrorMessage(describeIgnoredParameters(route));
  if (view === 'alerts' && !snapshot) {
    return (
      <ApiQuery key="alerts" path="alerts" params={{ ...pickParams(params, ['service', 'environment']), limit: '500' }}>
        {(response) => <AlertsView response={response} />}
      </ApiQuery>
    );
  }
  if (about.latest_run_at === null) return <EmptyView />;
  if (view === 'run') return <RunView key={[params.id, params.trace, params.attempt].join()} {...props} />;
  if (view === 'runs') return <RunsView {...props} />;
  if (view === 'class' && params.task_class !== undefined) return <TaskClassView key={params.task_class} {...props} />;
  return <OverviewView {...props} />;
}

function onSearch(event: SubmitEvent): void {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  const id = String(new FormData(form).get('id')).trim();
  if (id) location.assign(buildHref('run', { id }));
  form.reset();
}

function describeDataSource(): string {
  if (!snapshot) return 'Refreshes every 10 seconds.';
  return `Saved report. It lists ${formatCount(snapshot.runs.length)} of ${formatCount(snapshot.runCount)} runs; its statistics cover them all.`;
}

export function App(): VNode {
  const route = useRoute();
  const { view, params, isRevisit } = route;
  const otherTheme = useTheme() === 'dark' ? 'Light' : 'Dark';
  const main = useRef<HTMLElement>(null);
  const subject = view === 'run' ? params.id : view === 'class' ? params.task_class : view;

  useLayoutEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  useLayoutEffect(() => {
    document.title = subject ? `${subject} · loopledger` : 'loopledger';
    if (isRevisit) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [subject, params.attempt, params.cursor]);

  return (
    <>
      <header>
        <a class="brand" href={buildHref('')}>
          loopledger
        </a>
        <nav aria-label="Views">
          {NAVIGATION.map(([target, label]) => (
            <a key={target} href={buildHref(target)} aria-current={view === target ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <form onSubmit={onSearch}>
          <input
            id="find"
            name="id"
            type="search"
            placeholder="Run or trace id"
            aria-label="Find a run by run id or trace id"
          />
        </form>
        <button type="button" onClick={toggleTheme}>
          {otherTheme} theme
        </button>
      </header>
      <main ref={main} tabIndex={-1}>
        <ErrorBanner>
          <ApiQuery path="about">{(about) => <View route={route} about={about} />}</ApiQuery>
        </ErrorBanner>
      </main>
      <footer>
        <span>
          {describeDataSource()} Times are in {Intl.DateTimeFormat().resolvedOptions().timeZone}.
        </span>
        <span class="shortcuts">
          {Array.from(SHORTCUTS, ([key, [help]]) => (
            <span key={key}>
              <kbd>{key}</kbd> {help}
            </span>
          ))}
        </span>
      </footer>
    </>
  );
}
