import { appendFileSync } from 'node:fs';
import { DIAGNOSTICS_FILE_VARIABLE, type DiagnosticEvent } from '@loopledger/ledger';

const path = process.env[DIAGNOSTICS_FILE_VARIABLE];

/**
 * Appends an event to the file that `loopledger doctor` reads. It is undefined in any other process, so
 * `reportDiagnostic?.({ ... })` does not even evaluate its argument.
 */
export const reportDiagnostic: ((event: DiagnosticEvent) => void) | undefined = path
  ? (event) => {
      try {
        appendFileSync(path, `${JSON.stringify(event)}\n`);
      } catch {
        // A process that outlives `doctor` finds the directory deleted.
      }
    }
  : undefined;
