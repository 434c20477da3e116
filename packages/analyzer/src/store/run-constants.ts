import type { DeltaKind } from '@loopledger/ledger';
import type { ProgressFilter } from '../model/filter.ts';

/** A stored turn holds its delta kind as this number. Changing one changes the store's format. */
export const DELTA_KIND_CODES: Record<DeltaKind, number> = {
  'state-change': 0,
  'evidence-change': 1,
  'validation-change': 2,
  'no-progress': 3,
  retry: 4,
  unknown: 5,
};

/** The bits of `runs.flags` that say which progress filters match. */
export const PROGRESS_FLAGS: Record<ProgressFilter, number> = {
  stalled: 1 << 0,
  stuck: 1 << 1,
  progressing: 1 << 2,
  gated: 1 << 3,
  unjudged: 1 << 4,
};

/** The bits of `runs.flags` that say how the rollups count the run, so that it is subtracted as it was added. */
export const ROLLUP_FLAGS = {
  taskClassOverflow: 1 << 8,
  toolAndNodeOverflow: 1 << 9,
  /** Also counted in its tenant's own rollups. */
  tenantRollup: 1 << 10,
} as const;
