import type { ModuleHook } from '../../core/module-hook.ts';
import { patchAgent } from './agent.ts';
import { patchCreateTool } from './tools.ts';

const core = { name: '@mastra/core', versions: ['1'] };

export const mastraHooks: readonly ModuleHook[] = [
  { ...core, file: 'dist/agent/index', patch: patchAgent },
  { ...core, file: 'dist/tools/index', patch: patchCreateTool },
];
