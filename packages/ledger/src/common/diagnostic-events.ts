/** Why something does not work, and what the user changes so that it does. Neither text may hold content. */
export interface Problem {
  cause: string;
  fix: string;
}

/** A line of the file that the instrumentation writes for `loopledger doctor`. */
export type DiagnosticEvent =
  /** A package, or `fetch`, was patched. With `problem`: it was not, or only in part. */
  | { type: 'hook'; name: string; version?: string; problem?: Problem }
  /** A model call that belongs to no run. `reason` says why, as in "it declares no tools". */
  | { type: 'call-outside-run'; provider?: string; model?: string; reason: string }
  /** A configured limit, by its config key, applies to a run of `framework`. With `problem`: it does not. */
  | { type: 'limit'; name: string; value?: number | string; framework: string; problem?: Problem }
  /** The instrumentation was loaded. */
  | { type: 'start'; runtime: string; analyzerUrl?: string }
  | { type: 'run-start'; id: string; framework: string; taskClass: string; isEnforced: boolean }
  | { type: 'run-end'; id: string; traceId: string; stopReason: string; iterations: number; isAbandoned: boolean }
  /** A run that was tentative and called nothing. */
  | { type: 'run-discard'; id: string }
  | { type: 'destination'; url: string; exporter: 'private' | 'app' }
  /** One request of an exporter. With `error` and a `spanCount` of 0, it is retried. */
  | { type: 'export'; url: string; spanCount: number; error?: string }
  | { type: 'warning'; message: string };

/** The environment variable that holds the file's path. */
export const DIAGNOSTICS_FILE_VARIABLE = 'LOOPLEDGER_DIAGNOSTICS_FILE';
