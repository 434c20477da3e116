import { AsyncLocalStorage } from 'node:async_hooks';
import type { RunOptions } from '../core/control.ts';
import type { Scope, ToolCall } from '../core/run.ts';

export interface RunContext {
  scope?: Scope;
  /** The tool call that is executing. */
  call?: ToolCall;
  options?: RunOptions;
}

const STORAGE = Symbol.for('loopledger.run-context');
const shared = globalThis as { [STORAGE]?: AsyncLocalStorage<RunContext> };
shared[STORAGE] ??= new AsyncLocalStorage();

/** The run and options that enclose the calling code. Our own storage, since an app without an SDK has no context manager. */
export const runContextStorage: AsyncLocalStorage<RunContext> = shared[STORAGE];

/** Applies the options to each run that `work` starts, but not to those runs' sub-agents. */
export function withRunOptions<T>(options: RunOptions, work: () => T): T {
  const outer = runContextStorage.getStore();
  return runContextStorage.run({ ...outer, options: { ...outer?.options, ...options } }, work);
}
