import type { GraphRecursionError, Pregel } from '@langchain/langgraph';
import { wrapMethod } from '../../common/wrap.ts';
import type { Recorder } from '../../core/run.ts';
import { type GraphConfig, GraphLoop, type PregelLoop } from './graph-loop.ts';

type Tick = (this: unknown, options: { signal?: AbortSignal }) => Promise<void>;

interface RunLoopParams {
  loop: PregelLoop;
  runner: { tick: Tick };
  config: GraphConfig;
}

type RunLoop = (this: { name?: string }, params: RunLoopParams) => Promise<void>;

/** Each copy of LangGraph loads its errors just before the module that throws them. */
let latestCapError: typeof GraphRecursionError | undefined;

export function recordErrorClass(exports: Record<string, unknown>): void {
  latestCapError = exports.GraphRecursionError as typeof GraphRecursionError;
}

function watchSteps(loop: GraphLoop, runner: RunLoopParams['runner'], recorder: Recorder): void {
  wrapMethod<Tick>(runner, 'tick', (original) => async (options) => {
    recorder.runSafely(() => loop.onStepStart());
    try {
      await original.call(runner, { ...options, signal: loop.addDeadline(options.signal) });
    } catch (thrown) {
      recorder.runSafely(() => loop.onStepError(thrown));
      throw thrown;
    }
    recorder.runSafely(() => loop.onStepEnd());
    const unobservedTurn = recorder.runSafely(() => loop.recordUnobservedTurn());
    if (unobservedTurn) await unobservedTurn;
    // A node or middleware that catches errors must not carry the graph past a stop.
    if (loop.stopError) throw loop.stopError;
  });
}

/**
 * Every way of running a graph ends in `Pregel._runLoop`. Callback handlers cannot replace this patch: there is
 * no process-wide one, each makes LangChain serialise every step, and none can answer a tool call.
 */
export function patchGraphs(exports: Record<string, unknown>, recorder: Recorder): void {
  const CapError = latestCapError;
  if (!CapError) throw new TypeError('dist/errors did not export GraphRecursionError');
  wrapMethod<RunLoop>(
    (exports.Pregel as typeof Pregel).prototype,
    '_runLoop',
    (original) =>
      async function _runLoop(params) {
        const startLoop = () => {
          const loop = new GraphLoop(recorder, CapError, this.name, params.loop, params.config);
          watchSteps(loop, params.runner, recorder);
          return loop;
        };
        const loop = recorder.enabled ? recorder.runSafely(startLoop) : undefined;
        if (!loop) return original.call(this, params);
        try {
          await loop.run.within(() => original.call(this, params));
        } catch (thrown) {
          throw recorder.runSafely(() => loop.onError(thrown)) ?? thrown;
        }
        const stop = recorder.runSafely(() => loop.onReturn());
        if (stop) throw stop;
      },
  );
}
