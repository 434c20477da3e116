import type { Config } from '@loopledger/ledger';
import { type Budget, type ControlName, listRequestedControls } from '@loopledger/ledger/budget';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { warnOnce } from '../common/log.ts';

const FIX = 'Remove the setting, or use a set-up that supports it: see docs/frameworks.md.';

/** Tells `loopledger doctor` which limits a run has. */
export function reportLimits(config: Config, budget: Budget, framework: string): void {
  if (!reportDiagnostic) return;
  for (const { key, value } of listRequestedControls(config, budget)) {
    reportDiagnostic({ type: 'limit', name: key, value, framework });
  }
}

/** Warns of each setting that needs one of `controls`, which cannot be applied because of `cause`. */
export function reportUnappliedLimits(
  { config, budget, framework }: { config: Config; budget: Budget; framework: string },
  controls: readonly ControlName[],
  cause: string,
): void {
  for (const { key, value, control } of listRequestedControls(config, budget)) {
    if (!control || !controls.includes(control)) continue;
    warnOnce(`${key} is not applied: ${cause}`);
    reportDiagnostic?.({ type: 'limit', name: key, value, framework, problem: { cause, fix: FIX } });
  }
}
