import { reportDiagnostic } from '../common/diagnostics.ts';
import { warnOnce } from '../common/log.ts';
import type { ModuleHook } from '../core/module-hook.ts';

const PRELOAD = /(^|\s)(--import|--require|-r)\b/;

/** Only the inspector lists ES modules, also those that are linked and have yet to run. */
function listLoadedScripts(): string {
  const session = new (process.getBuiltinModule('node:inspector').Session)();
  const urls: string[] = [];
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => urls.push(params.url));
  session.post('Debugger.enable');
  session.disconnect();
  return urls.join('\n');
}

/** Warns of the packages that hooks can no longer reach. A preload is trusted, since the check takes tens of milliseconds. */
export function warnOfLoadedPackages(hooks: readonly ModuleHook[]): void {
  if (!process.features.inspector || PRELOAD.test([...process.execArgv, process.env.NODE_OPTIONS].join(' '))) return;
  const scripts = listLoadedScripts();
  const names = new Set(hooks.map(({ name }) => name).filter((name) => scripts.includes(`/node_modules/${name}/`)));
  // Its telemetry integration records it without a hook.
  names.delete('ai');
  if (names.size === 0) return;
  const cause = 'loaded before the instrumentation';
  const fix = 'Preload the file that starts the instrumentation with --import.';
  for (const name of names) reportDiagnostic?.({ type: 'hook', name, problem: { cause, fix } });
  warnOnce(
    `${cause}: ${[...names].join(', ')}. Limits apply only to the model requests that this process sends. ${fix}`,
  );
}
