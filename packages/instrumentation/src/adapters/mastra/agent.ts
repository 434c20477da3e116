import type { Agent } from '@mastra/core/agent';
import { wrapMethod, wrapOnce } from '../../common/wrap.ts';
import { attachOutcome } from '../../core/attach.ts';
import type { Recorder } from '../../core/run.ts';
import type { Model } from '../../formats/ai-sdk-model.ts';
import { type LoopOptions, MastraLoop } from './agent-loop.ts';
import { watchModel } from './model.ts';
import { watchTool } from './tools.ts';

interface Output {
  getFullOutput(): Promise<object>;
}

type StartLoop = (this: unknown, options: LoopOptions) => Output;
type AgentMethod<Result> = (this: Agent, ...args: unknown[]) => Promise<Result>;

const MODEL_VERSIONS = ['v2', 'v3', 'v4'];

/** `stream` returns the output itself, and `generate` what its `getFullOutput` gives. */
function attachRunOutcome(output: Output, { run }: MastraLoop): void {
  attachOutcome(output, () => run.stopped);
  wrapMethod<Output['getFullOutput']>(output, 'getFullOutput', (original) => async () => {
    const full = await original();
    // Mastra joins what the model said in its working steps, which would read as an answer.
    return run.stopped ? attachOutcome(Object.assign(full, { text: '' }), run.stopped) : full;
  });
}

function watchLoops(llm: object, recorder: Recorder): void {
  wrapOnce<StartLoop>(
    llm,
    'stream',
    (original) =>
      function stream(options) {
        const startLoop = () => {
          for (const [name, tool] of Object.entries(options.tools ?? {})) watchTool(name, tool, recorder);
          return new MastraLoop(recorder, options);
        };
        const outer = options.agent ? undefined : MastraLoop.getCurrent(recorder);
        // What Mastra asks the model for itself, such as a title, is no turn of the run around it.
        if (outer) return outer.run.withinModelCall(() => original.call(this, options));
        const loop = recorder.enabled && options.agent ? recorder.runSafely(startLoop) : undefined;
        if (!loop) return original.call(this, options);
        try {
          const output = loop.run.within(() => original.call(this, loop.wrapOptions()));
          if (loop.run.enforced) recorder.runSafely(() => attachRunOutcome(output, loop));
          return output;
        } catch (error) {
          recorder.runSafely(() => loop.onError(error));
          throw error;
        }
      },
  );
}

/** Mastra calls every model, however it was chosen, through one class of its own for each version of the interface. */
async function watchModels(agent: Agent, recorder: Recorder): Promise<void> {
  const resolver = agent as unknown as { resolveModelConfig(model: object): Promise<Model> };
  for (const specificationVersion of MODEL_VERSIONS) {
    const stub = { specificationVersion };
    const wrapped = await resolver.resolveModelConfig(stub);
    // An older Mastra returns a version that it does not know.
    if (wrapped !== stub) watchModel(wrapped, recorder);
  }
}

/**
 * Mastra has no process-wide hook, and options added to a call would displace the agent's defaults. So a run starts
 * where the agent hands the merged options to its loop, whose class only `getLLM` exposes.
 */
export function patchAgent(exports: Record<string, unknown>, recorder: Recorder): void {
  const { prototype } = exports.Agent as typeof Agent;
  let watching: Promise<void> | undefined;
  const watchAgent = async (agent: Agent, llm: object) => {
    await watchModels(agent, recorder);
    watchLoops(llm, recorder);
  };

  wrapMethod<AgentMethod<object>>(
    prototype,
    'getLLM',
    (original) =>
      async function getLLM(...args) {
        const llm = await original.apply(this, args);
        // The loop that `generateLegacy` runs is another class.
        if ('__text' in llm) return llm;
        watching ??= watchAgent(this, llm).catch((error) =>
          recorder.warnOnce(
            `could not hook @mastra/core, so its runs are recorded only from their model requests: ${String(error)}`,
          ),
        );
        await watching;
        return llm;
      },
  );

  wrapMethod<AgentMethod<{ tripwire?: unknown }>>(
    prototype,
    '__runInputProcessors',
    (original) =>
      async function __runInputProcessors(...args) {
        const result = await original.apply(this, args);
        // The loop never starts for an input that a processor rejects.
        if (result.tripwire && recorder.enabled) {
          recorder.runSafely(() =>
            recorder.startRun({ framework: 'mastra', name: this.name }).end({ reason: 'policy-blocked' }),
          );
        }
        return result;
      },
  );
}
