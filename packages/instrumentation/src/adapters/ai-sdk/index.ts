import type { ModuleHook, Patch } from '../../core/module-hook.ts';
import type { Model } from '../../formats/ai-sdk-model.ts';
import { registerStepCap, type StopCondition } from '../../formats/stop-conditions.ts';
import { Call, type Sdk } from './call.ts';
import type { Options } from './options.ts';

type Entry = (options: Options) => object;

interface Provider {
  languageModel(id: string): Model;
}

interface Agent {
  id: string | undefined;
  settings: Options & { prepareCall?(options: Options): Options | undefined | PromiseLike<Options | undefined> };
  generate: Entry;
  stream: Entry;
}

const AGENT_DEFAULT_CAP = 20;

const dispatchCall = (call: Call, streaming: boolean, send: () => object): object =>
  streaming ? call.stream(send) : call.generate(send as () => Promise<object>);

/** `getSettings` returns the options that the SDK merges under the call's own, as the `Agent` of `ai` 5 does. */
function wrapFunction(original: Entry, streaming: boolean, sdk: Sdk, getSettings?: (agent: Agent) => Options): Entry {
  return new Proxy(original, {
    apply(_target, receiver, [given]: [Options]) {
      const prepared = sdk.recorder.runSafely(() => {
        const options = getSettings ? { ...getSettings(receiver), ...given } : given;
        const call = options && Call.start(sdk, options, streaming);
        if (!call) return undefined;
        const overrides = { ...call.wrapSettings(options), ...call.wrapCallbacks(options, streaming) };
        if (streaming) overrides.onAbort = call.wrapOnAbort(options.onAbort);
        return { call, options: { ...options, ...overrides } };
      });
      if (!prepared) return original.call(receiver, given);
      return dispatchCall(prepared.call, streaming, () => original.call(receiver, prepared.options));
    },
  });
}

/** `ToolLoopAgent` calls the SDK's functions from inside their module, so it gets our options through its settings. */
function wrapAgentMethod(original: Entry, streaming: boolean, sdk: Sdk): Entry {
  return new Proxy(original, {
    apply(_target, agent: Agent, [options]: [Options]) {
      const prepared = sdk.recorder.runSafely(() => {
        const { id, settings } = agent;
        const defaultCap = settings.stopWhen ? undefined : AGENT_DEFAULT_CAP;
        const call = Call.start(sdk, { ...settings, ...options }, streaming, { id, defaultCap });
        if (!call) return undefined;
        // `ai` 6 takes `onFinish` only from the settings, and `ai` 7 merges the call's callbacks with those.
        const hasCallCallbacks = sdk.major >= 7;
        const prepareCall = async (base: Options): Promise<Options> => {
          const chosen = (await settings.prepareCall?.(base)) ?? base;
          return { ...chosen, ...call.wrapSettings(chosen, defaultCap ? base.stopWhen : undefined) };
        };
        const value = {
          ...settings,
          ...(!hasCallCallbacks && call.wrapCallbacks(settings, streaming)),
          prepareCall,
          onAbort: call.wrapOnAbort(settings.onAbort),
        };
        const receiver: Agent = Object.create(agent, { settings: { value } });
        const callbacks = hasCallCallbacks ? call.wrapCallbacks(options, streaming) : undefined;
        return { call, receiver, options: { ...options, ...callbacks } };
      });
      if (!prepared) return original.call(agent, options);
      return dispatchCall(prepared.call, streaming, () => original.call(prepared.receiver, prepared.options));
    },
  });
}

function patchStopConditions(exports: Record<string, unknown>): void {
  type Factory = (stepCount: number) => StopCondition;
  // `ai` 7 exports one function under the first two names.
  const wrappers = new Map<unknown, Factory>();
  for (const name of ['isStepCount', 'stepCountIs', 'isLoopFinished']) {
    const original = exports[name] as Factory | undefined;
    if (!original) continue;
    const apply = (_target: Factory, _receiver: unknown, [stepCount]: [number]) =>
      registerStepCap(original(stepCount), stepCount ?? Infinity);
    wrappers.set(original, wrappers.get(original) ?? new Proxy(original, { apply }));
    exports[name] = wrappers.get(original);
  }
}

const patch: Patch = (exports, recorder, version) => {
  const major = Number.parseInt(version, 10);
  if (!(major >= 4)) throw new RangeError(`expected version 4 or later, got ${version}`);
  const getProvider = () =>
    (globalThis as { AI_SDK_DEFAULT_PROVIDER?: Provider }).AI_SDK_DEFAULT_PROVIDER ?? (exports.gateway as Provider);
  const sdk: Sdk = { recorder, major, resolveModel: (id) => getProvider().languageModel(id) };
  patchStopConditions(exports);
  for (const name of ['generateText', 'streamText', 'experimental_streamTextLowMemory']) {
    if (exports[name]) exports[name] = wrapFunction(exports[name] as Entry, name !== 'generateText', sdk);
  }
  const agent = ((exports.ToolLoopAgent ?? exports.Experimental_Agent) as { prototype: Agent } | undefined)?.prototype;
  if (!agent) return;
  for (const method of ['generate', 'stream'] as const) {
    const [original, streaming] = [agent[method], method === 'stream'];
    agent[method] = exports.ToolLoopAgent
      ? wrapAgentMethod(original, streaming, sdk)
      : wrapFunction(original, streaming, sdk, ({ settings }) => settings);
  }
};

export const aiSdkHooks: readonly ModuleHook[] = [
  { name: 'ai', versions: ['4', '5', '6', '7'], file: 'dist/index', patch },
];
