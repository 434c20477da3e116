import { watchInstances } from '../../common/wrap.ts';
import type { ModuleHook } from '../../core/module-hook.ts';

/**
 * LangChain runs callbacks in a background queue, where each takes on the async context of whichever run came
 * before it. Awaited, OpenInference's handler starts its spans in their own run. It does no I/O, so nothing waits.
 */
export const peerHooks: readonly ModuleHook[] = ['dist/esm/tracer', 'dist/src/tracer'].map((file) => ({
  name: '@arizeai/openinference-instrumentation-langchain',
  versions: ['4'],
  file,
  patch: (exports) =>
    watchInstances<{ awaitHandlers: boolean }>(exports, 'LangChainTracer', (handler) => {
      handler.awaitHandlers = true;
    }),
}));
