import { reportDiagnostic } from '../common/diagnostics.ts';
import type { Recorder } from '../core/run.ts';
import { patchGlobalFetch } from './fetch.ts';
import { subscribeToNodeHttp } from './node-http.ts';
import { subscribeToUndici } from './undici.ts';

export { CLIENT_HOOKS } from './client-hooks.ts';

/** Records and limits the model requests that no adapter records. It needs no module hook. Call it once. */
export function installTransport(recorder: Recorder): void {
  const layers = {
    fetch: patchGlobalFetch,
    'node:http and node:http2': subscribeToNodeHttp,
    undici: subscribeToUndici,
  };
  for (const [name, install] of Object.entries(layers)) {
    recorder.runSafely(() => {
      install(recorder);
      reportDiagnostic?.({ type: 'hook', name });
    });
  }
}
