import type { ModuleHook } from '../core/module-hook.ts';
import { aiSdkHooks } from './ai-sdk/index.ts';
import { claudeAgentHooks } from './claude-agent/index.ts';
import { anthropicHooks } from './clients/anthropic.ts';
import { openAiHooks } from './clients/openai.ts';
import { langChainHooks } from './langchain/index.ts';
import { mastraHooks } from './mastra/index.ts';
import { openAiAgentsHooks } from './openai-agents/index.ts';

export const MODULE_HOOKS: readonly ModuleHook[] = [
  ...aiSdkHooks,
  ...openAiAgentsHooks,
  ...langChainHooks,
  ...mastraHooks,
  ...claudeAgentHooks,
  ...openAiHooks,
  ...anthropicHooks,
];
