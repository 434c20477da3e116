import type { DiagnosticEvent } from '@loopledger/ledger';
import { reportDiagnostic } from '../common/diagnostics.ts';
import { getEnvironmentVariable } from '../common/environment.ts';
import { runSafely } from '../common/log.ts';
import { loadSettings, type Settings } from '../common/settings.ts';
import { redactUrl } from '../export/destinations.ts';
import { privateExporter } from './exporter.ts';
import { LoopRecorder } from './recorder.ts';
import { closeRuns } from './shutdown.ts';

const RECORDER = Symbol.for('loopledger.recorder');
const shared = globalThis as { [RECORDER]?: LoopRecorder };

function buildStartEvent(): DiagnosticEvent {
  const { bun, node } = process.versions;
  const endpoint = getEnvironmentVariable('LOOPLEDGER_ENDPOINT');
  return {
    type: 'start',
    runtime: bun ? `Bun ${bun}` : `Node.js ${node}`,
    analyzerUrl: endpoint && redactUrl(endpoint),
  };
}

function addExitListeners(): void {
  // Ahead of the app's own listeners, so that a flush of its SDK includes these spans.
  process.prependListener('beforeExit', closeRuns);
  process.on('exit', () => {
    closeRuns();
    runSafely(() => privateExporter.flushAtExit());
  });
}

/**
 * The process's one recorder, which `register`, `LoopInstrumentation` and the manual API share so that a run is
 * counted once. Throws a ConfigError if the settings in the environment are bad.
 */
export function getRecorder(settings?: Settings): LoopRecorder {
  if (!shared[RECORDER]) {
    reportDiagnostic?.(buildStartEvent());
    shared[RECORDER] = new LoopRecorder(settings ?? loadSettings());
    addExitListeners();
  } else if (settings) shared[RECORDER].configure(settings);
  return shared[RECORDER];
}

/** Sends what has been recorded so far, for a process that may be frozen or killed without an `exit` event. */
export async function flush(): Promise<void> {
  await shared[RECORDER]?.flush();
}
