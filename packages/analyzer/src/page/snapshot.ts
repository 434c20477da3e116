import type { Snapshot } from '../api/snapshot.ts';

/** The data of a saved report; null in a page that a server sent. */
export const snapshot: Snapshot | null = JSON.parse(document.getElementById('snapshot')?.textContent ?? 'null');
