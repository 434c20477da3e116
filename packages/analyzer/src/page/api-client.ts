import type { ApiResponses, Endpoints } from '../api/endpoints.ts';
import { createSnapshotEndpoints } from '../api/snapshot-source.ts';
import { snapshot } from './snapshot.ts';

const snapshotEndpoints = snapshot && createSnapshotEndpoints(snapshot);

async function describeHttpError(response: Response): Promise<string> {
  if (response.status === 400) return (await response.json()).error;
  if (response.status !== 401) return `The analyzer responded with HTTP ${response.status}.`;
  return 'The analyzer rejected the read token (HTTP 401). Reload the page, and enter the current value of LOOPLEDGER_READ_TOKEN as the password.';
}

/** Rejects with a message for the user. */
export async function requestApi<Path extends keyof ApiResponses>(
  path: Path,
  query: string,
  signal: AbortSignal,
): Promise<ApiResponses[Path]> {
  if (snapshotEndpoints)
    return snapshotEndpoints[path as keyof Endpoints](new URLSearchParams(query)) as ApiResponses[Path];
  // Built from `location`, since the document's URL may contain credentials, which fetch rejects.
  const url = new URL(`api/${path}?${query}`, location.origin + location.pathname);
  const throwUnreachable = (): never => {
    throw new Error('The analyzer does not respond.');
  };
  const response = await fetch(url, { signal }).catch(throwUnreachable);
  if (!response.ok) throw new Error(await describeHttpError(response));
  return response.json().catch(throwUnreachable);
}
