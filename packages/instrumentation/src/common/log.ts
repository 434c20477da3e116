import { diag } from '@opentelemetry/api';
import { reportDiagnostic } from './diagnostics.ts';

const MAX_DISTINCT_WARNINGS = 100;
const CLASS_NAME_PATTERN = /^[A-Za-z_$][\w$.]{0,79}$/;
const printedMessages = new Set<string>();

/** Prints each distinct message once. Not `process.emitWarning`, which the app may listen to or turn into an error. */
export function warnOnce(message: string): void {
  if (printedMessages.has(message) || printedMessages.size >= MAX_DISTINCT_WARNINGS) return;
  printedMessages.add(message);
  reportDiagnostic?.({ type: 'warning', message });
  console.warn(`loopledger: ${message}`);
}

/** The kind of an error, without its message or a name that is free text, which may quote a prompt or a result. */
export function getErrorType(error: unknown): string {
  if (!(error instanceof Error)) return '_OTHER';
  return error.name !== 'Error' && CLASS_NAME_PATTERN.test(error.name) ? error.name : error.constructor.name;
}

export function reportInternalError(error: unknown): void {
  warnOnce(
    `an internal ${getErrorType(error)} was ignored, so a run may be recorded in part. The agent is not affected.`,
  );
  diag.debug('loopledger: internal error', error);
}

/** Runs code of ours whose failure must not reach the host. */
export function runSafely<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    reportInternalError(error);
    return undefined;
  }
}
