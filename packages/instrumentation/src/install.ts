import { observeUnhookedCalls } from './adapters/ai-sdk/telemetry-integration.ts';
import { MODULE_HOOKS } from './adapters/index.ts';
import { peerHooks } from './adapters/open-inference/index.ts';
import { onInvocationEnd } from './export/lambda-invocations.ts';
import { IS_LAMBDA } from './export/serverless.ts';
import { installModuleHooks } from './hooks/install.ts';
import { warnOfLoadedPackages } from './hooks/loaded-modules.ts';
import type { LoopRecorder } from './recorder/recorder.ts';
import { onAppProvider } from './tracing/tracing.ts';
import { CLIENT_HOOKS, installTransport } from './transport/index.ts';

const INSTALLED = Symbol.for('loopledger.installed');

/** Hooks the model transports and the frameworks, once for the process. */
export function installHooks(recorder: LoopRecorder): void {
  if (INSTALLED in globalThis) return;
  Object.defineProperty(globalThis, INSTALLED, { value: true });
  installTransport(recorder);
  // Bun's inspector cannot list the loaded modules.
  if (!process.versions.bun) recorder.runSafely(() => warnOfLoadedPackages(MODULE_HOOKS));
  installModuleHooks([...MODULE_HOOKS, ...CLIENT_HOOKS, ...peerHooks], recorder);
  onAppProvider(() => recorder.runSafely(() => recorder.watchProvider()));
  observeUnhookedCalls(recorder);
  if (IS_LAMBDA) recorder.runSafely(() => onInvocationEnd(() => recorder.flush('invocation-end').catch(() => {})));
}
