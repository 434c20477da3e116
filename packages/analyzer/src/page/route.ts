import { useLayoutEffect, useState } from 'preact/hooks';
import { SCOPE_PARAMETERS } from '../api/query.ts';
import { saveViewPosition } from './view-position.ts';

export type Params = Record<string, string | undefined>;

/** The URL fragment: it works the same from a server, behind a path prefix and in a saved file. */
export interface Route {
  view: string;
  params: Params;
}

/** Links keep these parameters from view to view. */
const INHERITED_PARAMETERS = SCOPE_PARAMETERS.filter((name) => name !== 'task_class');

function getCurrentRoute(): Route {
  const [path = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  return { view: path, params: Object.fromEntries(new URLSearchParams(query.join('?'))) };
}

export const toQuery = (params: Params): URLSearchParams =>
  new URLSearchParams(Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined));

export const pickParams = (params: Params, names: readonly string[]): Params =>
  Object.fromEntries(names.map((name) => [name, params[name]]));

export function buildHref(view: string, params: Params = {}): string {
  const query = toQuery({ ...pickParams(getCurrentRoute().params, INHERITED_PARAMETERS), ...params }).toString();
  return `#/${view}${query && `?${query}`}`;
}

/** The current view with `changes` applied, and on a list's first page unless they set `cursor`. */
export function buildChangedHref(changes: Params): string {
  const { view, params } = getCurrentRoute();
  return buildHref(view, { ...params, cursor: undefined, ...changes });
}

export function changeParams(changes: Params): void {
  location.hash = buildChangedHref(changes);
}

export function useRoute(): Route & { isRevisit: boolean } {
  const [route, setRoute] = useState(() => ({ ...getCurrentRoute(), isRevisit: false }));
  useLayoutEffect(() => {
    const onHashChange = () => setRoute({ ...getCurrentRoute(), isRevisit: saveViewPosition() });
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);
  return route;
}
