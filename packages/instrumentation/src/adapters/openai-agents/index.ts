import type { ModuleHook } from '../../core/module-hook.ts';
import { patchChatCompletionsModel, patchModelCalls, patchResponsesModel } from './model.ts';
import { patchRunner } from './runner.ts';
import { patchTools } from './tools.ts';

// The SDK's tracing processors cannot be used: apps switch tracing off, and other libraries replace the processors.
const core = { name: '@openai/agents-core', versions: Array.from({ length: 20 }, (_, index) => `0.${index + 1}`) };
const models = { ...core, name: '@openai/agents-openai' };

export const openAiAgentsHooks: readonly ModuleHook[] = [
  { ...core, file: 'dist/index', patch: patchRunner },
  { ...core, file: 'dist/runner/modelRetry', patch: patchModelCalls },
  { ...core, file: 'dist/tool', patch: patchTools },
  { ...models, file: 'dist/openaiResponsesModel', patch: patchResponsesModel },
  { ...models, file: 'dist/openaiChatCompletionsModel', patch: patchChatCompletionsModel },
];
