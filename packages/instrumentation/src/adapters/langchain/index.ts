import type { ModuleHook } from '../../core/module-hook.ts';
import { patchGraphs, recordErrorClass } from './graph.ts';
import { patchChatModels } from './model.ts';
import { patchTools } from './tools.ts';

const graph = { name: '@langchain/langgraph', versions: ['0.4', '1'] };
const core = { name: '@langchain/core', versions: ['0.3', '1'] };

/** `createAgent` builds a graph, so the `langchain` package needs no hook of its own. */
export const langChainHooks: readonly ModuleHook[] = [
  { ...graph, file: 'dist/errors', patch: recordErrorClass },
  { ...graph, file: 'dist/pregel/index', patch: patchGraphs },
  { ...core, file: 'dist/language_models/chat_models', patch: patchChatModels },
  { ...core, file: 'dist/tools/index', patch: patchTools },
];
