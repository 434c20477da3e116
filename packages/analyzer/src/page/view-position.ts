import { GenerationalMap } from '@loopledger/ledger';

interface ViewPosition {
  scrollY: number;
  /** The `href` of the table link that had the focus. */
  focusedHref: string | undefined;
}

/** By history entry. The browser cannot restore a position itself, since a view renders after the navigation. */
const positions = new GenerationalMap<number, ViewPosition>(100);
let pendingPosition: ViewPosition | undefined;
let currentEntryId = getEntryId();
history.scrollRestoration = 'manual';

function getEntryId(): number {
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '');
  return history.state;
}

/** Call on `hashchange`, before the view is replaced. Returns whether the new entry was visited before. */
export function saveViewPosition(): boolean {
  const focusedHref = document.querySelector('tbody a:focus')?.getAttribute('href') ?? undefined;
  positions.set(currentEntryId, { scrollY, focusedHref });
  currentEntryId = getEntryId();
  pendingPosition = positions.get(currentEntryId);
  return pendingPosition !== undefined;
}

/** Applies the position of a revisited entry, once its queries have loaded. */
export function restoreViewPosition(): void {
  if (!pendingPosition || document.querySelector('[aria-busy="true"]')) return;
  const { scrollY, focusedHref } = pendingPosition;
  pendingPosition = undefined;
  const links = [...document.querySelectorAll<HTMLElement>('tbody a')];
  links.find((link) => link.getAttribute('href') === focusedHref)?.focus({ preventScroll: true });
  scrollTo(0, scrollY);
}
