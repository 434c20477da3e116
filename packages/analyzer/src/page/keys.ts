import { buildHref } from './route.ts';
import { toggleTheme } from './theme.ts';

/** Moves the focus along the first links of the rows that are shown. */
function moveRowFocus(offset: number): void {
  const links = [...document.querySelectorAll<HTMLElement>('tbody tr > :first-child a')];
  const index = links.indexOf(document.activeElement as HTMLElement);
  links[Math.max(0, Math.min(links.length - 1, index + offset))]?.focus();
}

export const SHORTCUTS = new Map<string, [help: string, action: () => void]>([
  ['o', ['overview', () => location.assign(buildHref(''))]],
  ['r', ['runs', () => location.assign(buildHref('runs'))]],
  ['/', ['find a run', () => document.getElementById('find')?.focus()]],
  ['j', ['next row', () => moveRowFocus(1)]],
  ['k', ['previous row', () => moveRowFocus(-1)]],
  ['t', ['theme', toggleTheme]],
]);

export function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.key === 'Escape') target.blur();
  const shortcut = SHORTCUTS.get(event.key);
  if (!shortcut || event.ctrlKey || event.metaKey || event.altKey || target.matches('input, select')) return;
  event.preventDefault();
  shortcut[1]();
}
