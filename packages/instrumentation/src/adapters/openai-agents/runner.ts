import type { Agent, MaxTurnsExceededError, ModelProvider, Runner, RunResult, StreamedRunResult } from '@openai/agents';
import { wrapInstanceMethod, wrapMethod } from '../../common/wrap.ts';
import { attachOutcome } from '../../core/attach.ts';
import type { Recorder } from '../../core/run.ts';
import { AgentsLoop, type RunOptions, type State } from './agents-loop.ts';
import { hookedVersions, watchModel } from './model.ts';
import { watchTool } from './tools.ts';

type Result = RunResult<unknown, never> | StreamedRunResult<unknown, never>;
type RunMethod = (
  this: Runner,
  agent: Agent,
  input: State | string | unknown[],
  options?: RunOptions,
) => Promise<Result>;

const watchedRunners = new WeakSet<Runner>();

/** Wraps each model and tool of a release that has no `modelRetry` module, just before the runner calls it. */
function watchLegacyRunner(runner: Runner, recorder: Recorder): void {
  const { runSafely } = recorder;
  watchModel(runner.config.model, recorder);
  wrapInstanceMethod<ModelProvider['getModel']>(
    runner.config.modelProvider as ModelProvider,
    'getModel',
    (original) =>
      async function getModel(this: ModelProvider, ...args) {
        const model = await original.apply(this, args);
        runSafely(() => watchModel(model, recorder));
        return model;
      },
  );
  runner.on('agent_start', (_context, agent) => runSafely(() => watchModel(agent.model, recorder)));
  runner.on('agent_tool_start', (_context, _agent, tool) => runSafely(() => watchTool(tool, recorder)));
}

function watchRunner(runner: Runner, recorder: Recorder, isLegacy: boolean): void {
  if (watchedRunners.has(runner)) return;
  if (isLegacy) watchLegacyRunner(runner, recorder);
  watchedRunners.add(runner);
  runner.on('agent_start', (_context, agent) => {
    const loop = AgentsLoop.getCurrent(recorder);
    if (loop) loop.agent = agent as Agent;
  });
  runner.on('agent_end', () => AgentsLoop.getCurrent(recorder)?.onFinalOutput());
}

async function recordRun(loop: AgentsLoop, recorder: Recorder, start: () => Promise<Result>): Promise<Result> {
  const onError = (error: unknown) => recorder.runSafely(() => loop.onError(error));
  const onReturn = (state: State, cancelled: boolean) => recorder.runSafely(() => loop.onReturn(state, cancelled));
  try {
    const result = await loop.run.within(start);
    if ('completed' in result) result.completed.then(() => onReturn(result.state, result.cancelled), onError);
    else onReturn(result.state, false);
    const mayBeStopped = loop.streamed ? loop.run.enforced : loop.run.stopped;
    return mayBeStopped ? attachOutcome(result, () => loop.run.stopped) : result;
  } catch (error) {
    onError(error);
    throw error;
  }
}

/** Every run goes through `Runner.run`, also `run()` and an agent used as a tool, whatever the SDK's tracing does. */
export function patchRunner(exports: Record<string, unknown>, recorder: Recorder, version: string): void {
  const isLegacy = /^0\.[0-6]\./.test(version);
  const { prototype } = exports.Runner as typeof Runner;
  const CapError = exports.MaxTurnsExceededError as typeof MaxTurnsExceededError;
  wrapMethod<RunMethod>(
    prototype,
    'run',
    (original) =>
      function run(agent, input, options) {
        const startLoop = () => {
          watchRunner(this, recorder, isLegacy);
          // A resumed run emits no `agent_start`.
          if (isLegacy) watchModel(((input as State)._currentAgent ?? agent).model, recorder);
          return new AgentsLoop(recorder, CapError, agent, input, options ?? {}, this.config.groupId);
        };
        // Without a hook on the model calls, the transport layer records the run.
        const isHooked = isLegacy || hookedVersions.has(version);
        const loop = recorder.enabled && isHooked ? recorder.runSafely(startLoop) : undefined;
        if (!loop) return original.call(this, agent, input, options);
        return recordRun(loop, recorder, () => original.call(this, agent, input, loop.wrapOptions()));
      },
  );
}
